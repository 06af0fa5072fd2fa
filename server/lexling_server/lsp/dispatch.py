"""The requests that several features answer together: hover, code actions and commands."""

from collections.abc import Sequence
from functools import partial

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from lexling_server.lsp.core import ActionRequest, Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.markdown import to_plain_text
from lexling_server.lsp.worker import Priority, checkpoint

APPLY_EDIT = "lexling.applyEdit"


def hover(server: Server, document: Document, params: types.HoverParams) -> types.Hover | None:
    offset, sections = document.offset(params.position), []
    for provider in server.hover_providers:
        with server.guard("a part of the hover"):
            if section := provider(document, offset):
                sections.append(section)
    if not sections:
        return None
    formats = list(types.MarkupKind)
    kind = types.MarkupKind(server.client.preferred("text_document.hover.content_format", formats, "plaintext"))
    if kind == types.MarkupKind.Markdown:
        text = "\n\n---\n\n".join(section.markdown for section in sections)
    else:
        text = "\n\n".join(to_plain_text(section.markdown) for section in sections)
    narrowest = min(sections, key=lambda section: section.end - section.start)
    return types.Hover(types.MarkupContent(kind, text), document.range(narrowest.start, narrowest.end))


def code_actions(server: Server, document: Document, params: types.CodeActionParams) -> Sequence[object]:
    automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
    request, actions = ActionRequest(*document.span(params.range), automatic), []
    for provider in server.action_providers:
        if _is_wanted(provider.kind, params.context.only):
            checkpoint()
            with server.guard("a code action"):
                for action in provider.actions(document, request):
                    action.kind = action.kind or provider.kind
                    actions.append(action)
    if _takes_action_literals(server):
        return actions
    can_edit = server.client.capability("workspace.apply_edit")
    return [_as_command(action) for action in actions if action.command or can_edit]


def _takes_action_literals(server: Server) -> bool:
    capability, path = server.client.capability, "text_document.code_action"
    return capability(path) is None or capability(f"{path}.code_action_literal_support") is not None


def _as_command(action: types.CodeAction) -> types.Command:
    """The only form that editors from before LSP 3.8 know."""
    if action.command:
        return types.Command(action.title, action.command.command, arguments=action.command.arguments)
    return types.Command(action.title, APPLY_EDIT, arguments=[action.edit])


def _apply_edit(server: Server, edit: object) -> None:
    server.client.request(types.WORKSPACE_APPLY_EDIT, {"edit": edit})


def _is_wanted(kind: str, only: Sequence[str] | None) -> bool:
    """Kinds nest by dots, all under the empty one. Actions on the whole source must be asked for."""
    if not only:
        return not kind.startswith(types.CodeActionKind.Source)
    return any(wanted in ("", kind) or kind.startswith(wanted + ".") for wanted in only)


def execute_command(server: Server, params: types.ExecuteCommandParams) -> object:
    if (command := server.protocol.fm.commands.get(params.command)) is None:
        raise JsonRpcInvalidParams(f"there is no command {params.command!r}")
    return command(*params.arguments or ())


def register(server: Server) -> None:
    kinds = list(dict.fromkeys(provider.kind for provider in server.action_providers))
    server.add_document_request(types.TEXT_DOCUMENT_HOVER, partial(hover, server))
    # Quick fixes need the findings, so they take their turn behind the check and never interrupt it.
    server.add_document_request(
        types.TEXT_DOCUMENT_CODE_ACTION,
        partial(code_actions, server),
        types.CodeActionOptions(code_action_kinds=kinds) if _takes_action_literals(server) else None,
        Priority.DIAGNOSTICS,
    )
    if not _takes_action_literals(server):
        server.add_command(APPLY_EDIT, partial(_apply_edit, server))
    server.receive(types.WORKSPACE_EXECUTE_COMMAND, partial(execute_command, server))
    server.receive(types.WINDOW_WORK_DONE_PROGRESS_CANCEL, server.progress.cancel)
