"""Code actions that put another word in the place of the one under the cursor."""

from collections.abc import Iterator

from lsprotocol import types

from lexling_server.lsp.core import ActionProvider, ActionRequest, Server
from lexling_server.lsp.document import Document


def register(server: Server) -> None:
    server.action_providers.append(ActionProvider(types.CodeActionKind.RefactorRewrite, other_words))


def other_words(document: Document, request: ActionRequest) -> Iterator[types.CodeAction]:
    """Only on request: a light bulb beside every word would hide the ones that mark a mistake."""
    if request.automatic or not document.settings.word_choice:
        return
    from lexling.completion.word_choice import word_choices

    for choice in word_choices(document.prose, request.start, document.project.spelling):
        start, end, _ = choice.edits[-1]
        if request.end <= end + 1:
            title = f"Reword “{document.text[start:end]}” as “{choice.word}”"
            yield types.CodeAction(title, edit=document.workspace_edit(choice.edits))
