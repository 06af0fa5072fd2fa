"""A line of code lenses for the document and for each section, and the same facts in a heading's hover."""

from functools import partial
from itertools import compress
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from lsprotocol import types

from lexling.markup.formats import DOCUMENT_FORMATS
from lexling_server.lsp.core import HoverSection, Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.features.indexing import index_listeners
from lexling_server.lsp.features.places import plain
from lexling_server.lsp.markdown import escape
from lexling_server.lsp.worker import Priority

if TYPE_CHECKING:
    from lexling.topics.digest import Digest
    from lexling_server.lsp.features.sections import Sections

TONE, TOPIC, LENGTH, RELATED = COMMANDS = tuple(f"lexling.show{it}" for it in ("Tone", "Topic", "Length", "Related"))
NAMED_FILES = 2
PENDING = "…"
Titles = dict[str, str]  # by command


def _sections(document: Document) -> "Sections":
    from lexling_server.lsp.features.sections import Sections

    return document.state(Sections)


def _switched_on(document: Document) -> list[str]:
    """The commands of the lenses that this document has."""
    settings, excluded = document.settings, document.path and document.project.excludes(document.path)
    if excluded or document.format not in DOCUMENT_FORMATS or document.format == "commit":
        return []
    return list(
        compress(COMMANDS, (settings.tone_lens, settings.topic_lens, settings.length_lens, settings.related_lens))
    )


def titles_of(digest: "Digest") -> Titles:
    names = [PurePath(near.path).name for near in digest.related]
    more = f" +{len(names) - NAMED_FILES}" if len(names) > NAMED_FILES else ""
    titles = {
        TONE: f"Tone: {digest.tone}" if digest.tone else "",
        TOPIC: "Topic: " + ", ".join(phrase.text for phrase in digest.phrases) if digest.phrases else "",
        LENGTH: digest.length,
        RELATED: f"Related: {', '.join(names[:NAMED_FILES])}{more}" if names else "",
    }
    return {command: plain(title) for command, title in titles.items() if title}


def _shown(titles: Titles | None, switched_on: list[str]) -> Titles:
    """A section that has not been read yet still has a lens, so that no line appears later."""
    return {LENGTH: PENDING} if titles is None else {it: titles[it] for it in switched_on if it in titles}


def _lenses(server: Server, document: Document, _: types.CodeLensParams) -> list[dict[str, Any]]:
    if not (switched_on := _switched_on(document)):
        return []
    state, lenses = _sections(document), []
    sections = state.outline(document).sections
    ranges = document.json_ranges((section.start, section.start) for section in sections)
    lines = [place["start"]["line"] for place in ranges]
    for section, known, place, line in zip(sections, state.latest(server, document), ranges, lines, strict=True):
        titles, arguments = _shown(known, switched_on), [document.uri, None if section.heading is None else line]
        if section.heading is None and lines[1:2] == [line] and titles:  # it shares a line with the first section
            titles = {LENGTH: "Document: " + " · ".join(it.split(": ")[-1] for it in list(titles.values())[:3])}
        for command, title in titles.items():
            lenses.append({"range": place, "command": {"title": title, "command": command, "arguments": arguments}})
    return lenses


def _hover(server: Server, document: Document, offset: int) -> HoverSection | None:
    switched_on, found = _switched_on(document), document.prose.locate(offset)
    if not switched_on or not found or found[1].kind != "heading":
        return None
    state = _sections(document)
    outline = state.outline(document)
    own = (it for it in outline.sections if it.heading and outline.paragraphs[it.first] == found[:2])
    if (section := next(own, None)) is None:
        return None
    titles = state.current(server, document, section)
    facts = _shown(titles, switched_on).values() if titles else ["This section is still being read."]
    markdown = "\n".join(["**This section**\n", *(f"- {escape(fact)}" for fact in facts)])
    start, end = found[1].source_span(0, len(found[1].text))
    return HoverSection(markdown, found[0] + start, found[0] + end) if facts else None


def _click(server: Server, command: str, uri: object, line: object = None, options: object = None) -> object:
    from lexling_server.lsp.features.lens_details import click

    return click(server, command, uri, line, options)


def register(server: Server) -> None:
    def refresh(_: object) -> None:
        if server.documents:
            server.client.refresh("code_lens")

    server.add_document_request(
        types.TEXT_DOCUMENT_CODE_LENS, partial(_lenses, server), types.CodeLensOptions(), Priority.DOCUMENT
    )
    server.hover_providers.append(partial(_hover, server))
    for command in COMMANDS:
        server.add_command(command, partial(_click, server, command), Priority.DOCUMENT)
    server.on_close.append(lambda document: _sections(document).cancel())
    server.on_settings.append(refresh)
    index_listeners(server).append(refresh)
