"""Inlay hints with the word boundaries or the readings of Chinese and Japanese text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from lexling.text.cache import ParagraphCache
from lexling.text.prose import Paragraph, Prose
from lexling.text.tokens import has_cjk
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.worker import Priority, checkpoint

TOGGLE_COMMAND = "lexling.toggleInlayHints"
MODES = ("off", "boundaries", "readings")
BOUNDARY_MARK = "·"

Hints = list[tuple[int, str]]


def _hints_of(mode: str, whole_words: frozenset[str], leaning: float, texts: Sequence[str]) -> list[Hints]:
    from lexling.cjk.passages import read_passages

    hints = []
    for passage in read_passages(texts, whole_words, leaning):
        checkpoint()
        hints.append(
            list(passage.readings()) if mode == "readings" else [(at, BOUNDARY_MARK) for at in passage.boundaries()]
        )
    return hints


class HintCache:
    """A document's hints by paragraph, for as long as all else that they depend on stays the same."""

    def __init__(self) -> None:
        self._caches: dict[object, ParagraphCache[Hints]] = {}

    def hints(self, document: Document, mode: str, texts: Sequence[str]) -> list[Hints]:
        from lexling.cjk.language import document_leaning

        key = (mode, document.project.spelling.words, document_leaning(document.text))
        if key not in self._caches:
            self._caches = {key: ParagraphCache(partial(_hints_of, *key))}
        return self._caches[key].results(texts, checkpoint)


class Stretch(NamedTuple):
    """Text that begins `skipped` characters into a paragraph, whose block begins at `base`."""

    base: int
    paragraph: Paragraph
    skipped: int
    text: str

    def source_offset(self, after: int) -> int:
        """The place in the source just after that many of the text's characters."""
        return self.base + self.paragraph.source_span(self.skipped + after - 1, self.skipped + after)[1]


def _stretches_in(prose: Prose, start: int, end: int) -> list[Stretch]:
    numbers = range(max(bisect_right(prose.starts, start) - 1, 0), bisect_left(prose.starts, end + 1))
    paragraphs = [(prose.starts[n], p) for n in numbers for p in prose.blocks[n].paragraphs if has_cjk(p.text)]
    if not paragraphs:
        return []
    from lexling.cjk.passages import stretches

    found = (Stretch(base, paragraph, *part) for base, paragraph in paragraphs for part in stretches(paragraph.text))
    return [s for s in found if s.source_offset(1) <= end and s.source_offset(len(s.text)) >= start]


class InlayHints:
    """The command's choice holds for all documents, until the server stops or a document's setting changes."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._chosen: str | None = None
        self._settings: dict[str, str] = {}

    def _mode(self, document: Document) -> str:
        setting = document.settings.inlay_hints
        if self._settings.setdefault(document.uri, setting) != setting:
            self._chosen, self._settings = None, {document.uri: setting}
        return self._chosen or setting

    def forget(self, document: Document) -> None:
        self._settings.pop(document.uri, None)

    def toggle(self, mode: object = None) -> str:
        if mode is None:
            modes = [self._mode(document) for document in self._server.open_documents()]
            mode = MODES[(MODES.index(modes[-1] if modes else self._chosen or "off") + 1) % len(MODES)]
        if mode not in MODES:
            raise JsonRpcInvalidParams(f"{TOGGLE_COMMAND} takes one of {', '.join(MODES)}, or nothing")
        self._settings = {document.uri: document.settings.inlay_hints for document in self._server.open_documents()}
        self._chosen = str(mode)
        self._server.client.refresh("inlay_hint")
        return self._chosen

    def answer(self, document: Document, params: types.InlayHintParams) -> list[dict[str, object]]:
        mode, (start, end) = self._mode(document), document.span(params.range)
        if mode == "off" or not (stretches := _stretches_in(document.prose, start, end)):
            return []
        hints = document.state(HintCache).hints(document, mode, [stretch.text for stretch in stretches])
        placed = sorted(
            (offset, label)
            for stretch, found in zip(stretches, hints, strict=True)
            for after, label in found
            if start <= (offset := stretch.source_offset(after)) <= end
        )
        lines, columns = document.lines.positions([offset for offset, _ in placed])
        return [
            {"position": {"line": line, "character": column}, "label": label}
            for line, column, (_, label) in zip(lines, columns, placed, strict=True)
        ]


def register(server: Server) -> None:
    hints = InlayHints(server)
    server.add_document_request(types.TEXT_DOCUMENT_INLAY_HINT, hints.answer, priority=Priority.DOCUMENT)
    server.add_command(TOGGLE_COMMAND, hints.toggle)
    server.on_settings.append(lambda _: server.client.refresh("inlay_hint"))
    server.on_close.append(hints.forget)
