"""Runs the `lexling` command, in this process or in one of its own."""

import contextlib
import io
import json
import subprocess
import sys
from dataclasses import dataclass
from unittest import mock

from lexling_server.cli.main import run

COMMAND = [sys.executable, "-m", "lexling_server"]


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def lexling(*arguments, stdin="", cwd="."):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    streams = {name: io.TextIOWrapper(io.BytesIO(), "ascii") for name in ("stdout", "stderr")}
    with contextlib.chdir(cwd), mock.patch.multiple(sys, stdin=io.TextIOWrapper(io.BytesIO(data), "utf-8"), **streams):
        status = run([str(argument) for argument in arguments])
    for stream in streams.values():
        stream.flush()
    return Outcome(status, *(stream.buffer.getvalue().decode() for stream in streams.values()))


def lexling_process(*arguments, **options):
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, check=False, timeout=120, **options)
    return Outcome(done.returncode, done.stdout.decode(), done.stderr.decode())


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
