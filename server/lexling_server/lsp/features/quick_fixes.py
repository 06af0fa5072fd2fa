"""Code actions on findings: fix one or all, accept the word, or ignore it here."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from lexling.project.dictionaries import add_words, words_on_line
from lexling.project.places import user_dictionary
from lexling.spelling.findings import Finding
from lexling_server.lsp.configuration import reread_files
from lexling_server.lsp.core import ActionProvider, ActionRequest, Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.features.diagnostics import as_json, findings_of
from lexling_server.lsp.workspace import path_of

if TYPE_CHECKING:
    from lexling.project.review import Reported

ADD_TO_PROJECT = "lexling.addToProjectDictionary"
ADD_TO_USER = "lexling.addToUserDictionary"
FIX_ALL = "source.fixAll.lexling"
MOST_FINDINGS = 5  # a long selection must not make a menu of hundreds
MOST_SUGGESTIONS = 5
LONGEST_QUOTE = 60
RULES_ABOUT_WORDS = ("misspelling", "unknown-word", "dialect")  # those that a dictionary entry silences


def quick_fixes(document: Document, request: ActionRequest) -> Iterator[types.CodeAction]:
    findings = findings_of(document)
    touched = [each for each in findings if each.finding.start <= request.end and request.start <= each.finding.end]
    for reported in touched[:MOST_FINDINGS]:
        diagnostics = as_json(document, [reported])
        for action in _actions(document, reported.finding, findings):
            action.diagnostics = diagnostics  # type: ignore[assignment]
            yield action


def _actions(document: Document, finding: Finding, findings: "list[Reported]") -> Iterator[types.CodeAction]:
    from lexling.markup.edits import ignore_edits
    from lexling.project.fixes import same_fixes

    written = _quoted(finding.text)
    for rank, suggestion in enumerate(finding.suggestions[:MOST_SUGGESTIONS]):
        edit = document.workspace_edit([(finding.start, finding.end, suggestion)])
        preferred = rank == 0 and finding.rule != "unknown-word"
        yield types.CodeAction(f"Change {written} to {_quoted(suggestion)}", edit=edit, is_preferred=preferred or None)
    if finding.suggestions:
        edits = same_fixes((each.finding for each in findings), finding, finding.suggestions[0])
        if len(edits) > 1:
            title = f"Change all {len(edits)} occurrences of {written} to {_quoted(finding.suggestions[0])}"
            yield types.CodeAction(title, edit=document.workspace_edit(edits))
    if word := _dictionary_entry(document, finding):
        if document.has_project:
            yield _command(f"Add {_quoted(word)} to the project dictionary", ADD_TO_PROJECT, word, document.uri)
        yield _command(f"Add {_quoted(word)} to the user dictionary", ADD_TO_USER, word)
    if comments := ignore_edits(document.prose, finding.start, finding.end):
        yield types.CodeAction(f"Ignore {written} here", edit=document.workspace_edit(comments))


def _quoted(text: str) -> str:
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= LONGEST_QUOTE else f'"{line[:LONGEST_QUOTE]}…"'


def _command(title: str, name: str, *arguments: str) -> types.CodeAction:
    return types.CodeAction(title, command=types.Command(title, name, arguments=arguments))


def _dictionary_entry(document: Document, finding: Finding) -> str | None:
    """The word as it reads, without any markup inside it."""
    first, last = document.prose.locate(finding.start), document.prose.locate(finding.end)
    word = first[1].text[first[2] : last[2]] if first and last and first[1] is last[1] else finding.text
    return word if finding.rule in RULES_ABOUT_WORDS and words_on_line(word) == [word] else None


def fix_all(document: Document, _: ActionRequest) -> Iterator[types.CodeAction]:
    """What `lexling check --fix` would do, for editors that fix on saving."""
    from lexling.project.fixes import sure_fixes

    if edits := sure_fixes(each.finding for each in findings_of(document)):
        yield types.CodeAction("Apply all sure corrections", edit=document.workspace_edit(edits))


def add_to_project_dictionary(server: Server, word: object, uri: object) -> None:
    if not isinstance(word, str) or not isinstance(uri, str):
        raise JsonRpcInvalidParams(f"{ADD_TO_PROJECT} takes a word and the URI of a document")
    add_words(server.workspace.project_of(path_of(uri)).dictionary, [word])
    reread_files(server)


def add_to_user_dictionary(server: Server, word: object) -> None:
    if not isinstance(word, str):
        raise JsonRpcInvalidParams(f"{ADD_TO_USER} takes a word")
    add_words(user_dictionary(), [word])
    reread_files(server)


def register(server: Server) -> None:
    server.action_providers.append(ActionProvider(types.CodeActionKind.QuickFix, quick_fixes))
    server.action_providers.append(ActionProvider(FIX_ALL, fix_all))
    server.add_command(ADD_TO_PROJECT, partial(add_to_project_dictionary, server))
    server.add_command(ADD_TO_USER, partial(add_to_user_dictionary, server))
