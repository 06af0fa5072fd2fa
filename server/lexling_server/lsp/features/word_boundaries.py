"""The request `lexling/wordBoundaries`, from which editors move, select and delete by word."""

from collections.abc import Sequence
from itertools import pairwise

import attrs
import numpy as np
from lsprotocol import types

from lexling.arrays import bounds_of
from lexling.markup.limits import check_paragraph
from lexling.text.cache import batches
from lexling.text.tokens import has_cjk, tokenize
from lexling.text.words import Kind
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.worker import checkpoint

METHOD = "lexling/wordBoundaries"
CHARACTERS_AT_ONCE = 20_000


@attrs.define
class WordBoundariesParams:
    text_document: types.TextDocumentIdentifier
    start_line: int = 0
    end_line: int | None = None  # exclusive


def _languages(texts: Sequence[str], document: Document) -> list[str] | None:
    if not any(map(has_cjk, texts)):
        return None
    from lexling.cjk.language import cjk_languages, document_leaning

    return cjk_languages(texts, document_leaning(document.text))


def word_boundaries(document: Document, params: WordBoundariesParams) -> dict[str, object]:
    end_line = len(document.lines) if params.end_line is None else min(params.end_line, len(document.lines))
    numbers = range(max(params.start_line, 0), end_line)
    spans = [document.lines.line_span(number) for number in numbers]
    check_paragraph(max((end - start for start, end in spans), default=0))
    words: list[list[tuple[int, int]]] = []
    for texts in batches([document.text[start:end] for start, end in spans], CHARACTERS_AT_ONCE):
        checkpoint()
        tokens = tokenize(texts, document.project.spelling.words, _languages(texts, document))
        kept = tokens.kinds != Kind.PUNCTUATION
        bases = np.array([start for start, _ in spans[len(words) : len(words) + len(texts)]])[tokens.paragraph_ids]
        _, starts = document.lines.positions((bases + tokens.starts)[kept])
        _, ends = document.lines.positions((bases + tokens.ends)[kept])
        found = list(zip(starts, ends, strict=True))
        words += [found[first:end] for first, end in pairwise(bounds_of(kept)[tokens.bounds].tolist())]
    lines = [{"line": number, "words": found} for number, found in zip(numbers, words, strict=True)]
    return {"version": document.version, "lines": lines}


def register(server: Server) -> None:
    server.add_document_request(METHOD, word_boundaries, params_type=WordBoundariesParams)
