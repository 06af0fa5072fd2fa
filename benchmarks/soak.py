"""Edit, query, close and reconfigure many documents at random, and hold the server to its promises (Linux only).

`unanswered`, `failed`: requests with no answer or two, and those with any error but "cancelled".
`stale`: diagnostics that miss the text of their version, or differ from those of the same text freshly opened.
`growth_mb`: the server's private memory at the end, over that after the first fifth of the run.
"""

import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from common import Figures, Json, new_parser, report
from editor import PUBLISH, Editor

SENTENCES = [
    "We recieve the mail every morning.",
    "Maria Santos opened the the new office in Lisbon.",
    "It allow you to seperate a error form its cause.",
    "The colour of this wonderful garden made everyone happy.",
    "Sadly, the zqxvorbix build was a terrible failure 😀.",
    "私は昨日、東京で寿司を食べました。",
    "我们今天在北京学习中文。",
    "O gato dorme na cadeira da cozinha.",
]
SCRAPS = [
    "\n",
    "\n\n",
    "\r\n",
    "\n\n# ",
    "\n- ",
    "\n> ",
    "`",
    "\n```\n",
    "*",
    "$",
    "\\emph{",
    "}",
    "<b>",
    "\u2028",
    "é",
]
SUFFIXES = ["md", "md", "md", "rst", "tex", "txt", "html", "org", "adoc", "typ", "mdx", "py"]
SETTINGS = [
    {},
    {"dialect": "en-US"},
    {"rules": {"unknown-word": "off"}},
    {"inlay-hints": "readings", "semantic-tokens": True},
]
PROVIDERS = {
    "hover": "hoverProvider",
    "completion": "completionProvider",
    "inlineCompletion": "inlineCompletionProvider",
    "codeAction": "codeActionProvider",
    "codeLens": "codeLensProvider",
    "inlayHint": "inlayHintProvider",
    "documentHighlight": "documentHighlightProvider",
    "documentSymbol": "documentSymbolProvider",
    "selectionRange": "selectionRangeProvider",
    "semanticTokens/full": "semanticTokensProvider",
}
DOCUMENTS, MOST_CHARACTERS, ROUND = 24, 3000, 50
CANCELLED, TIMEOUT = -32800, 120
LINE_BREAK = re.compile(r"\r\n|\r|\n")


def position(text: str, offset: int) -> Json:
    lines = LINE_BREAK.split(text[:offset])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def covers_text(text: str, span: Json) -> bool:
    """Whether a range lies in the text, and begins and ends on something other than white space."""
    lines = [line.encode("utf-16-le") for line in LINE_BREAK.split(text)]
    ends = [(span["start"]["line"], span["start"]["character"]), (span["end"]["line"], span["end"]["character"] - 1)]
    units = [lines[line][2 * column : 2 * column + 2] if line < len(lines) else b"" for line, column in ends]
    return all(unit not in (b"", b" \0") for unit in units)


class Soak:
    def __init__(self, server: list[str], root: Path, seed: int) -> None:
        self.root, self.random = root, random.Random(seed)
        self.editor = Editor(server, root, {})
        capabilities = self.editor.initialize()
        self.methods = [method for method, provider in PROVIDERS.items() if capabilities.get(provider)]
        self.uris = [(root / f"{n}.{SUFFIXES[n % len(SUFFIXES)]}").as_uri() for n in range(DOCUMENTS)]
        self.texts: dict[str, str] = {}
        self.history: dict[int, str] = {}  # versions are unique across documents
        self.shown: dict[str, Json] = {}
        self.version = 0
        self.waiting: set[int] = set()
        self.counts = Counter[str](unanswered=0, failed=0, stale=0)

    def notify(self, method: str, uri: str, **params: object) -> None:
        self.editor.send(method=f"textDocument/{method}", params={"textDocument": {"uri": uri}, **params})

    def remember(self, uri: str, text: str) -> Json:
        self.version += 1
        self.texts[uri] = self.history[self.version] = text
        return {"uri": uri, "version": self.version}

    def open(self, uri: str, text: str) -> None:
        self.notify("didOpen", uri, textDocument={**self.remember(uri, text), "languageId": "", "text": text})

    def close(self, uri: str) -> None:
        del self.texts[uri]
        self.notify("didClose", uri)

    def span(self, text: str, lengths: list[int]) -> tuple[int, int, Json]:
        start = self.random.randint(0, len(text))
        end = min(start + self.random.choice(lengths), len(text))
        start, end = (offset - text.startswith("\r\n", max(offset - 1, 0)) * bool(offset) for offset in (start, end))
        return start, end, {"start": position(text, start), "end": position(text, end)}

    def edit(self, uri: str) -> None:
        text = self.texts[uri]
        start, end, span = self.span(text, [0, 0, 1, 8] if len(text) < MOST_CHARACTERS else [400])
        new = self.random.choice(self.random.choice([SENTENCES, SCRAPS, list("etaoins  ")]))
        document = self.remember(uri, text[:start] + new + text[end:])
        self.notify("didChange", uri, textDocument=document, contentChanges=[{"range": span, "text": new}])

    def ask(self, method: str, uri: str, **params: object) -> int:
        self.editor.last_id += 1
        self.waiting.add(self.editor.last_id)
        params["textDocument"] = {"uri": uri}
        self.editor.send(id=self.editor.last_id, method=f"textDocument/{method}", params=params)
        return self.editor.last_id

    def query(self, uri: str) -> None:
        span, method = self.span(self.texts[uri], [0, 0, 30])[2], self.random.choice(self.methods)
        context = {"diagnostics": [], "triggerKind": 1}
        asked = self.ask(method, uri, range=span, position=span["start"], positions=[span["end"]], context=context)
        if self.random.random() < 0.2:
            self.editor.send(method="$/cancelRequest", params={"id": asked})

    def step(self) -> None:
        uri, roll = self.random.choice(self.uris), self.random.random()
        if uri not in self.texts:
            self.open(uri, "\n\n".join(" ".join(self.random.choices(SENTENCES, k=3)) for _ in range(8)))
        elif roll < 0.001:
            self.editor.settings = {"lexling": self.random.choice(SETTINGS)}
            self.editor.send(method="workspace/didChangeConfiguration", params={"settings": None})
        elif roll < 0.002:
            (self.root / ".lexling-words.txt").write_text(self.random.choice(["", "recieve\n", "zqxvorbix\n"]))
        elif roll < 0.02:
            self.close(uri)
        else:
            (self.edit if roll < 0.55 else self.query)(uri)

    def receive(self, message: Json) -> bool:
        if message.get("method") == PUBLISH:
            params = self.shown[message["params"]["uri"]] = message["params"]
            text = self.history.get(params.get("version"), "")
            self.counts["diagnostics"] += len(params["diagnostics"])
            self.counts["stale"] += sum(
                "code" in d and not covers_text(text, d["range"]) for d in params["diagnostics"]
            )
        elif "id" in message:
            code = message.get("error", {}).get("code")
            self.counts["unanswered"] += message["id"] not in self.waiting
            self.counts["answered" if code is None else "cancelled" if code == CANCELLED else "failed"] += 1
            self.waiting.discard(message["id"])
        elif message["method"] == "window/logMessage" and message["params"]["type"] == 1:
            self.counts["failed"] += 1
            print(message["params"]["message"], file=sys.stderr)
        return not self.waiting

    def settle(self) -> None:
        """Code actions queue behind checks; the second pass is behind any check that the first has let start."""
        for _ in range(2):
            self.ask("codeAction", next(iter(self.texts)), range=self.span("", [0])[2], context={"diagnostics": []})
            self.editor.wait(self.receive, TIMEOUT)
            self.counts["unanswered"] += len(self.waiting)
            self.waiting.clear()

    def compare(self) -> None:
        uri = self.random.choice(list(self.texts))
        twin = f"{self.root.as_uri()}/twin.{uri.rpartition('.')[2]}"
        self.notify("didSave", uri)
        self.open(twin, self.texts[uri])
        self.settle()
        self.counts["stale"] += self.shown[uri]["diagnostics"] != self.shown[twin]["diagnostics"]
        for each, params in self.shown.items():
            if each in self.texts:
                self.counts["stale"] += self.history[params["version"]] != self.texts[each]
            else:
                self.counts["stale"] += bool(params["diagnostics"])
        self.close(twin)
        current = {params.get("version") for params in self.shown.values()}
        self.history = {version: text for version, text in self.history.items() if version in current}

    def megabytes(self, field: str) -> float:
        status = Path(f"/proc/{self.editor.process.pid}/status").read_text()
        return round(int(re.findall(rf"{field}:\s*(\d+)", status)[0]) / 1024, 1)


def soak(server: list[str], steps: int, seed: int) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        run, memory = Soak(server, Path(folder), seed), []
        try:
            for _ in range(steps // ROUND):
                for _ in range(ROUND):
                    run.step()
                run.compare()
                memory.append(run.megabytes("RssAnon"))
            growth = round(memory[-1] - memory[len(memory) // 5], 1)
            print("private MB:", *memory[:: max(len(memory) // 20, 1)], file=sys.stderr)
            return {"steps": steps, **run.counts, "growth_mb": growth, "peak_mb": run.megabytes("VmHWM")}
        finally:
            run.editor.process.kill()
            run.editor.process.wait()


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--server", type=str.split, default="lexling serve")
    parser.add_argument("--steps", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    report(soak(args.server, args.steps, args.seed), args.need)


if __name__ == "__main__":
    main()
