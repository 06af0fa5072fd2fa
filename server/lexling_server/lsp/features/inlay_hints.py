"""Inlay hints with the word boundaries or the readings of Chinese and Japanese text."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from lexling.text.cache import ParagraphCache, batches
from lexling.text.outline import Piece
from lexling.text.prose import Prose
from lexling.text.tokens import has_cjk
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.features.ranges import paragraphs_in
from lexling_server.lsp.worker import Priority, checkpoint

TOGGLE_COMMAND = "lexling.toggleInlayHints"
MODES = ("off", "boundaries", "readings")
BOUNDARY_MARK = "·"
BATCH_CHARACTERS = 5000  # a few megabytes of segmenting

Hints = list[tuple[int, str]]


def _hints_of(mode: str, whole_words: frozenset[str], leaning: float, texts: Sequence[str]) -> list[Hints]:
    from lexling.cjk.passages import read_passages

    hints = []
    parts = (read_passages(batch, whole_words, leaning) for batch in batches(texts, BATCH_CHARACTERS))
    for passage in chain.from_iterable(parts):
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


def _offset_after(piece: Piece, characters: int) -> int:
    return piece.source_span(characters - 1, characters)[1]


def _stretches_in(prose: Prose, start: int, end: int) -> list[Piece]:
    paragraphs = [(base, it) for base, it in paragraphs_in(prose, start, end) if has_cjk(it.text)]
    if not paragraphs:
        return []
    from lexling.cjk.passages import stretches

    found = (Piece(base, paragraph, *part) for base, paragraph in paragraphs for part in stretches(paragraph.text))
    return [it for it in found if _offset_after(it, 1) <= end and _offset_after(it, len(it.text)) >= start]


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
            if start <= (offset := _offset_after(stretch, after)) <= end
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
