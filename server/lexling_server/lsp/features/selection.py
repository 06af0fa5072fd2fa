"""Selection ranges that grow by word, phrase, clause, sentence, paragraph and section."""

from lsprotocol import types

from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.features.hover import spot_of
from lexling_server.lsp.worker import checkpoint


def selection_ranges(document: Document, params: types.SelectionRangeParams) -> list[object]:
    from lexling.syntax.selection import section_spans, widening_spans

    sections, answers = section_spans(document.prose), list[object]()
    for offset in map(document.offset, params.positions):
        checkpoint()
        spans = widening_spans(document.prose, offset, spot_of(document, offset), sections)
        answer: dict[str, object] = {}
        for range in document.json_ranges(reversed(spans)):
            answer = {"range": range, "parent": answer} if answer else {"range": range}
        answers.append(answer)
    return answers


def register(server: Server) -> None:
    server.add_document_request(types.TEXT_DOCUMENT_SELECTION_RANGE, selection_ranges)
