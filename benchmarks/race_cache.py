"""Race a repeat run of `lexling check --cache` against codespell and typos on a documentation archive.

Each figure named after a peer is that peer's median time over Lexling's, so above 1 Lexling is faster.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import tarfile
import tempfile
import time
from pathlib import Path

COMMANDS = {"lexling": "lexling check --cache --format json", "codespell": "codespell .", "typos": "typos ."}
ROUNDS = 7


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(tool: str, folder: Path) -> dict[str, float]:
    wall, processor = time.perf_counter(), processor_seconds()
    done = subprocess.run(COMMANDS[tool].split(), cwd=folder, capture_output=True, check=False)
    if tool == "lexling" and done.returncode not in (0, 1):
        raise SystemExit(done.stderr.decode())
    return {"wall": time.perf_counter() - wall, "cpu": processor_seconds() - processor}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docs", type=Path, help="a tar archive")
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(parser.parse_args().docs) as archive:
        folder = Path(scratch, "docs")
        archive.extractall(folder, filter="data")
        os.environ["XDG_CACHE_HOME"] = str(Path(scratch, "cache"))
        timed("lexling", folder)
        rounds = [{tool: timed(tool, folder) for tool in COMMANDS} for _ in range(ROUNDS)]
    figures = {}
    for clock in ("wall", "cpu"):
        medians = {tool: statistics.median(times[tool][clock] for times in rounds) for tool in COMMANDS}
        own = medians.pop("lexling")
        figures[f"{clock}.seconds"] = round(own, 3)
        figures |= {f"{clock}.{tool}": round(seconds / own, 2) for tool, seconds in medians.items()}
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
