"""Index growing workspaces cut from one text, and type in the editor while the largest is indexed (Linux only).

`build` is the first search, `cached` the second and `changed` the one after a file has changed, in CPU seconds.
`edit` is the time in milliseconds from a keystroke to its diagnostics: while indexing, and with the index off.
"""

import lzma
import os
import re
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from time import perf_counter as now

from common import Figures, new_parser, report
from editor import PUBLISH, Editor

SIZES = (1250, 2500, 5000, 10_000)
FILE_CHARACTERS, QUERY = 3000, "history of the river"


def endless(text: Path) -> Iterator[str]:
    """Read as a stream, since a child's peak memory is at least its parent's."""
    while True:
        with lzma.open(text, "rt", encoding="utf-8") as lines:
            yield from filter(None, map(str.strip, lines))


def fill(folder: Path, text: Path, files: int) -> None:
    paragraphs = endless(text)
    for number in range(files):
        body = f"# Page {number}\n"
        while len(body) < FILE_CHARACTERS:
            body += f"\n{next(paragraphs)}\n"
        (folder / str(number // 100)).mkdir(parents=True, exist_ok=True)
        (folder / str(number // 100) / f"{number}.md").write_text(body, "utf-8")


def search(folder: Path) -> tuple[float, int]:
    """CPU seconds and peak MB."""
    process = subprocess.Popen(["lexling", "search", QUERY], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return round(usage.ru_utime + usage.ru_stime, 2), usage.ru_maxrss // 1024


def build(folder: Path) -> Figures:
    (seconds, peak), (cached, _) = search(folder), search(folder)
    (folder / "0/0.md").write_text("Another text.")
    return {"build": seconds, "peak_mb": peak, "cached": cached, "changed": search(folder)[0]}


def type_while_indexing(folder: Path, edits: int | None) -> Figures:
    """Type until the index is written; or, with the index off, make so many edits."""
    editor = Editor(["lexling", "serve"], folder, {"lexling": {"index": edits is None}})
    uri, times = (folder / "draft.md").as_uri(), []
    try:
        editor.initialize()
        editor.open(uri, "markdown", "A draft.\n")
        editor.wait(lambda message: message.get("method") == PUBLISH, 60)
        editor.wait(lambda _: None, 0.4)
        for version in count(2):
            change = {"text": f"We met at the {'hospitsl' if version % 2 else 'hospital'} on day {version}.\n"}
            params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [change]}
            began = now()
            editor.send(method="textDocument/didChange", params=params)
            editor.wait(lambda message: message.get("method") == PUBLISH, 60)
            times.append((now() - began) * 1000)
            editor.wait(lambda _: None, 0.1)
            if len(times) == edits or (edits is None and any(Path(os.environ["XDG_CACHE_HOME"]).rglob("*.lxm"))):
                break
        editor.wait(lambda _: None, 2)
        began = now()
        editor.request("workspace/symbol", {"query": QUERY})
        symbol, status = (now() - began) * 1000, Path(f"/proc/{editor.process.pid}/status").read_text()
    finally:
        editor.process.kill()
    cuts = statistics.quantiles(times, n=20)
    figures: Figures = {"edits": len(times), "edit.p50": round(cuts[9], 1), "edit.p95": round(cuts[18], 1)}
    return figures | {"symbol": round(symbol, 1), "peak_mb": int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) // 1024}


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("text", type=Path, help="an xz file with one paragraph a line")
    args, figures = parser.parse_args(), dict[str, float]()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "docs")
        for files in SIZES:
            fill(folder, args.text, files)
            os.environ["XDG_CACHE_HOME"] = f"{temporary}/{files}"
            figures |= {f"{files}.{name}": value for name, value in build(folder).items()}
        os.environ["XDG_CACHE_HOME"] = f"{temporary}/server"
        busy = type_while_indexing(folder, None)
        for state, measured in (("indexing", busy), ("off", type_while_indexing(folder, min(int(busy["edits"]), 200)))):
            figures |= {f"{state}.{name}": value for name, value in measured.items()}
    report(figures, args.need)


if __name__ == "__main__":
    main()
