"""Which lines changed since a git revision.

Git is asked only for stored objects, never to read the working tree, so no filter or diff program of the repository's
runs, and lines are counted as everywhere else.
"""

import hashlib
import os
import subprocess
from collections.abc import Sequence
from difflib import SequenceMatcher
from io import StringIO
from pathlib import Path
from unicodedata import normalize

from lexling.errors import LexlingError
from lexling.project.places import absolute
from lexling.project.sources import BYTE_ORDER_MARK
from lexling_server.cli.inputs import Input


class Changes:
    """The working files against the point at which HEAD left `revision`, in the repository of the first path."""

    def __init__(self, revision: str, paths: Sequence[str]) -> None:
        first = absolute(paths[0] if paths else ".")
        self._root = next(place for place in (first, *first.parents) if place.is_dir())
        self._root = Path(self._ask("rev-parse", "--show-toplevel").removesuffix("\n")).resolve()
        base = self._base(revision)
        self._blobs: dict[str, str] = {}
        self._submodules: list[str] = []
        for entry in filter(None, self._ask("ls-tree", "-r", "-z", base).split("\0")):
            facts, _, name = entry.partition("\t")
            _, kind, self._blobs[name] = facts.split()
            self._submodules += [f"{name}/"] * (kind == "commit")
        renames = self._ask("diff-index", "--cached", "-M", "--diff-filter=R", "--name-status", "-z", base).split("\0")
        self._blobs |= {new: self._blobs[old] for old, new in zip(renames[1::3], renames[2::3], strict=True)}

    def is_unchanged(self, item: Input, data: bytes) -> bool:
        name = self._name(item)
        blob = self._blobs.get(name, "")
        digest = hashlib.new("sha1" if len(blob) == 40 else "sha256", b"blob %d\0" % len(data), usedforsecurity=False)
        digest.update(data)
        return digest.hexdigest() == blob or name.startswith(tuple(self._submodules))

    def lines(self, item: Input, source: str) -> set[int]:
        """The numbers of the lines that are new or altered."""
        blob = self._blobs.get(self._name(item))
        before = self._run("cat-file", "blob", blob).decode(item.project.settings.encoding, "replace") if blob else ""
        old, new = _lines(before.removeprefix(BYTE_ORDER_MARK)), _lines(source)
        changed, shared = set(range(1, len(new) + 1)), set(old) & set(new)
        # Without the lines that only one side has, little is left to differ; each difference costs a pass.
        numbers = [number for number, line in enumerate(new, 1) if line in shared]
        matcher = SequenceMatcher(None, [line for line in old if line in shared], [new[n - 1] for n in numbers])
        for _, start, count in matcher.get_matching_blocks():
            changed.difference_update(numbers[start : start + count])
        return changed

    def _name(self, item: Input) -> str:
        path = Path(os.path.realpath(item.path))
        if not path.is_relative_to(self._root):
            raise LexlingError(f"{item.name}: not in the repository {self._root}")
        name = path.relative_to(self._root).as_posix()
        return name if name in self._blobs else normalize("NFC", name)  # on macOS, git stores names composed

    def _base(self, revision: str) -> str:
        try:
            commit = self._ask("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}").strip()
        except LexlingError as error:
            raise LexlingError(f"git knows no revision {revision!r}; a shallow clone must fetch it first") from error
        try:
            return self._ask("merge-base", commit, "HEAD").strip()
        except LexlingError:  # a shallow clone may hold both ends and nothing between
            return commit

    def _ask(self, *arguments: str) -> str:
        return os.fsdecode(self._run(*arguments))

    def _run(self, *arguments: str) -> bytes:
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"  # or Windows would run a git.exe in the working folder
        command = ["git", "-c", "core.fsmonitor=", "-C", str(self._root), *arguments]
        try:
            done = subprocess.run(
                command, capture_output=True, check=False, env=os.environ | {"GIT_NO_LAZY_FETCH": "1"}
            )
        except OSError as error:
            raise LexlingError(f"--changed-since needs git, which cannot be run: {error.strerror}") from error
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
            raise LexlingError(f"--changed-since: {reason}")
        return done.stdout


def _lines(text: str) -> list[str]:
    return [line.removesuffix("\n") for line in StringIO(text, newline=None)]
