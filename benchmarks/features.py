"""Time every feature through each interface, in milliseconds, on Markdown files (Linux only).

Command line: the whole process. Python: one call after the models have loaded. Server: the median request just after
an edit, once the feature has been used.
"""

import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import perf_counter as now

import lexling
from common import Figures, Json, new_parser, read_text, report, run, split_lines
from editor import PUBLISH, Editor
from latency import edit_sites

SMALL_FILE = 20_000


def milliseconds(action: Callable[[], object]) -> float:
    began = now()
    action()
    return round((now() - began) * 1000, 1)


def sized(lines: list[str], characters: int) -> str:
    return "\n".join(lines)[:characters] + "\n"


def write_folder(folder: Path, text: str) -> None:
    """The text as one file, and cut into a folder of small ones, the first two of which are also examples."""
    (folder / "whole.md").write_text(text, encoding="utf-8")
    step = min(SMALL_FILE, len(text) // 4)
    parts = {f"parts/{start}.md": text[start : start + step] for start in range(0, len(text), step)}
    for name, part in {**parts, "examples/a/0.md": text[:step], "examples/b/0.md": text[step : 2 * step]}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(part, encoding="utf-8")


def command_line(folder: Path, chinese: str, spanish: str) -> Figures:
    commands = {
        "check": ("check whole.md", ""),
        "words": ("words whole.md", ""),
        "analyze": ("analyze --format json whole.md", ""),
        "parse": ("analyze --format conllu whole.md", ""),
        "search": ("search --no-cache value parts", ""),
        "similar": ("similar --no-cache parts/0.md parts", ""),
        "topics": ("topics --no-cache parts", ""),
        "classify": ("classify --no-cache --examples examples parts", ""),
        "report": ("report --no-cache parts", ""),
        "segment": ("segment", chinese),
        "translate": ("translate --from es --to en", spanish),
    }
    return {
        name: milliseconds(lambda words=words, stdin=stdin: run(["lexling", *words.split()], stdin, folder, (0, 1)))
        for name, (words, stdin) in commands.items()
    }


def python_api(folder: Path, text: str, chinese: str, spanish: str) -> Figures:
    def collection() -> lexling.Collection:
        return lexling.Collection(folder / "parts", cache=False)

    calls: dict[str, Callable[[slice], object]] = {
        "check": lambda part: lexling.check(text[part], "markdown"),
        "complete": lambda part: lexling.complete(text[part] + "\n\nIt is wor", format="markdown"),
        "analyze": lambda part: lexling.analyze(text[part], "markdown"),
        "tone": lambda part: lexling.tone(text[part], "markdown"),
        "search": lambda _: collection().search("value"),
        "topics": lambda _: collection().topics(),
        "segment": lambda part: lexling.segment(chinese[part]),
        "translate": lambda part: lexling.translate(spanish[part], "es"),
    }
    figures = {}
    for name, call in calls.items():
        call(slice(300))
        figures[name] = milliseconds(lambda call=call: call(slice(None)))
    return figures


def requests(at: Json) -> dict[str, Json]:
    screen = {"start": {**at, "character": 0}, "end": {"line": at["line"] + 1, "character": 0}}
    return {
        **{name: {"position": at} for name in ("hover", "completion", "documentHighlight")},
        "inlineCompletion": {"position": at, "context": {"triggerKind": 2}},
        "selectionRange": {"positions": [at]},
        "codeAction": {"range": {"start": at, "end": at}, "context": {"diagnostics": [], "triggerKind": 1}},
        "codeLens": {},
        "inlayHint": {"range": screen},
        "semanticTokens/range": {"range": screen},
    }


def server(folder: Path, text: str) -> Figures:
    uri = (folder / "whole.md").as_uri()
    editor = Editor(["lexling", "serve"], folder, {"lexling": {"semantic-tokens": True, "inlay-hints": "readings"}})
    times: dict[str, list[float]] = {}
    try:
        editor.initialize()
        editor.open(uri, "markdown", text)
        editor.wait(lambda message: message.get("method") == PUBLISH, 60)
        for version, (line, column) in enumerate(edit_sites(text.split("\n"))[:10], 2):
            editor.wait(lambda _: None, 0.2)
            at, document = {"line": line, "character": column}, {"uri": uri, "version": version}
            change = {"range": {"start": at, "end": at}, "text": "new "}
            editor.send(method="textDocument/didChange", params={"textDocument": document, "contentChanges": [change]})
            for name, params in requests({**at, "character": column + 2}).items():
                began = now()
                editor.request(f"textDocument/{name}", {"textDocument": {"uri": uri}, **params})
                times.setdefault(name, []).append(now() - began)
    finally:
        editor.process.kill()
    return {name: round(statistics.median(seconds[1:]) * 1000, 1) for name, seconds in times.items()}


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("news", type=Path, help="the folder of parallel news; a tenth as much Spanish is translated")
    args = parser.parse_args()
    text = read_text(args.file)
    zh, es = (
        [row.split("\t")[0] for row in split_lines(read_text(args.news / f"{code}-en.dev.tsv.xz"))]
        for code in ("zh", "es")
    )
    chinese, spanish = sized(zh * 20, len(text) // 3), sized(es * 2, len(text) // 10)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_folder(folder, text)
        parts = {
            "cli": command_line(folder, chinese, spanish),
            "python": python_api(folder, text, chinese, spanish),
            "lsp": server(folder, text),
        }
    report({f"{front}.{name}": ms for front, figures in parts.items() for name, ms in figures.items()}, args.need)


if __name__ == "__main__":
    main()
