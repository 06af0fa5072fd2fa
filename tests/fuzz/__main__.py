"""Fuzz each target with atheris for a while. An input that fails is saved in the working folder."""

import argparse
import os
import random
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path[0] = str(Path(__file__).parents[1])
SEEDS = 50


def fuzz_here(name, options):
    """libFuzzer ends the process, so each target needs its own."""
    import atheris

    with atheris.instrument_imports(include=["lexling", "lexling_server"]):
        from fuzz.choices import Choices
        from fuzz.targets import MOST_BYTES, TARGETS

        for _ in range(SEEDS):  # the product imports most of its modules when it first needs them
            TARGETS[name](Choices(random.Random(_).randbytes(MOST_BYTES)))
    atheris.Setup([name, f"-max_len={MOST_BYTES}", *options], lambda data: TARGETS[name](Choices(data)))
    atheris.Fuzz()


def fuzz(name, seconds):
    """Whether the target passed."""
    from fuzz.targets import MOST_BYTES

    with TemporaryDirectory() as folder:
        (corpus := Path(folder, "corpus")).mkdir()
        for number in range(SEEDS):
            (corpus / str(number)).write_bytes(random.randbytes(MOST_BYTES))
        options = [f"-max_total_time={seconds}", "-timeout=20", f"-artifact_prefix=fuzz-{name}-", corpus]
        private = dict.fromkeys(("TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), folder)
        command = [sys.executable, __file__, "--here", name, *options]
        done = subprocess.run(command, env=os.environ | private, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    log = done.stdout.decode(errors="replace")
    runs = re.search(r"^Done (\d+) runs", log, re.MULTILINE)
    print(f"{name:14}{int(runs[1]):9,} runs" if runs else f"{name} FAILED\n{log[-3000:]}", flush=True)
    return done.returncode == 0


def main():
    from fuzz.choices import Choices
    from fuzz.targets import TARGETS

    parser = argparse.ArgumentParser("python tests/fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"{', '.join(TARGETS)} (default: all)")
    parser.add_argument("--seconds", type=int, default=30, help="for each target (default: 30)")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="run one target on an input that was saved")
    arguments = parser.parse_args()
    if not TARGETS.keys() >= set(arguments.targets) or (arguments.replay and len(arguments.targets) != 1):
        parser.error("name targets from --help, and exactly one with --replay")
    if arguments.replay:
        return TARGETS[arguments.targets[0]](Choices(arguments.replay.read_bytes()))
    passed = [fuzz(name, arguments.seconds) for name in arguments.targets or TARGETS]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(fuzz_here(sys.argv[2], sys.argv[3:]) if sys.argv[1:2] == ["--here"] else main())
