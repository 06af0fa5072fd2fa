"""Translations in the editor: a hover section, a quick fix for a stray foreign word, and rewrites."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lsprotocol import types

from lexling_server.lsp.core import ActionProvider, ActionRequest, HoverSection, Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.markdown import escape
from lexling_server.lsp.worker import checkpoint

if TYPE_CHECKING:
    from lexling.translation.cursor import Suggester, Suggestion

MOST_SENSES = 4
LONGEST_TITLE = 90
LONGEST_UNASKED = 600  # characters of a selection that is translated without the writer asking


def _suggester() -> "Suggester":
    from lexling.translation.cursor import Suggester

    return Suggester()


def hover(document: Document, offset: int) -> HoverSection | None:
    suggester, prose = document.state(_suggester), document.prose
    found = suggester.stray_word(prose, offset, document.project.spelling)
    if not (found := found or suggester.word(prose, offset, document.settings.translation_target)):
        return None
    senses = ", ".join([f"**{escape(found.renderings[0])}**", *map(escape, found.renderings[1:])])
    return HoverSection(f"{found.source.name} → {found.target.name}: {senses}", found.start, found.end)


def _actions(document: Document, found: "Suggestion", what: str | None = None) -> Iterator[types.CodeAction]:
    written = document.text[found.start : found.end]
    for rendering in [text for text in found.renderings if text != written][:MOST_SENSES]:
        shown = " ".join(rendering.split())
        shown = shown if len(shown) <= LONGEST_TITLE else f"{shown[:LONGEST_TITLE]}…"
        title = f"Translate {what}: {shown}" if what else f'Translate "{written}" to "{shown}"'
        yield types.CodeAction(title, edit=document.workspace_edit([(found.start, found.end, rendering)]))


def _covers(document: Document, word: "Suggestion | None", request: ActionRequest) -> bool:
    """Whether the request is about this one word."""
    return word is not None and not document.text[word.end : min(request.end, word.end + LONGEST_TITLE)].strip()


def quick_fixes(document: Document, request: ActionRequest) -> Iterator[types.CodeAction]:
    suggester, options = document.state(_suggester), document.project.spelling
    stray = suggester.stray_word(document.prose, request.start, options, asked=not request.automatic)
    if stray and _covers(document, stray, request):
        yield from _actions(document, stray)


def rewrites(document: Document, request: ActionRequest) -> Iterator[types.CodeAction]:
    # Moving through English offers nothing, even with another target: there would be a light bulb on every line.
    moving = request.automatic and request.start == request.end
    target = "en" if moving else document.settings.translation_target
    suggester, prose = document.state(_suggester), document.prose
    word = suggester.word(prose, request.start, target)
    if word and _covers(document, word, request):
        yield from _actions(document, word)
    if request.start == request.end:
        if sentence := suggester.sentence(prose, request.start, target):
            yield from _actions(document, sentence, "sentence")
    elif request.automatic and request.end - request.start > LONGEST_UNASKED:
        return
    elif selection := suggester.selection(prose, (request.start, request.end), target, checkpoint):
        yield from _actions(document, selection, "selection")


def register(server: Server) -> None:
    server.hover_providers.append(hover)
    server.action_providers.append(ActionProvider(types.CodeActionKind.QuickFix, quick_fixes))
    server.action_providers.append(ActionProvider(types.CodeActionKind.RefactorRewrite, rewrites))
