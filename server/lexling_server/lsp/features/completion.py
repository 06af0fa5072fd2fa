"""A short list of words for the cursor."""

from functools import partial
from unicodedata import category

from lsprotocol import types

from lexling.markup.edits import to_source
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document


def register(server: Server) -> None:
    # With no trigger characters, a space opens no list. With no commit characters, typing accepts nothing.
    server.add_document_request(types.TEXT_DOCUMENT_COMPLETION, partial(complete, server), types.CompletionOptions())
    server.warm_ups.append(partial(_warm_up, server))


def _warm_up(server: Server, document: Document) -> None:
    settings = document.settings
    if settings.complete_words or settings.complete_next_word or settings.complete_inline:
        from lexling_server.lsp.features.prediction import predictor_of

        predictor_of(server).warm_up(document)


def _is_wanted(document: Document, offset: int, context: types.CompletionContext | None) -> bool:
    """The next word comes only when it is asked for, and not because a list was open before the space."""
    last = document.text[max(offset - 2, 0) : offset].rstrip("'’")[-1:]
    if last.isalnum() or last == "_" or (last and category(last).startswith("M")):
        return document.settings.complete_words
    asked = context is None or context.trigger_kind == types.CompletionTriggerKind.Invoked
    return asked and document.settings.complete_next_word


def complete(server: Server, document: Document, params: types.CompletionParams) -> dict[str, object]:
    offset = document.offset(params.position)
    if not _is_wanted(document, offset, params.context):
        return {"isIncomplete": False, "items": []}
    from lexling_server.lsp.features.prediction import predictor_of

    offers = predictor_of(server).complete(document, offset)
    ranges = document.json_ranges((offer.start, offset) for offer in offers)
    items = [
        {
            "label": offer.text,
            "kind": types.CompletionItemKind.Text.value,
            "sortText": f"{rank:02}",
            "filterText": document.text[offer.start : offset] or offer.text,  # or the editor drops a mended slip
            "textEdit": {"range": span, "newText": to_source(offer.text, document.format)},
        }
        for rank, (offer, span) in enumerate(zip(offers, ranges, strict=True))
    ]
    return {"isIncomplete": True, "items": items}
