"""A line of code lenses for the document and for each section, and the same facts in a heading's hover."""

from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from lsprotocol import types

from lexling.markup.formats import DOCUMENT_FORMATS
from lexling.project.settings import Settings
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


def _sections(document: Document) -> "Sections":
    from lexling_server.lsp.features.sections import Sections

    return document.state(Sections)


def _has_lenses(document: Document) -> bool:
    settings, excluded = document.settings, document.path and document.project.excludes(document.path)
    wanted = settings.tone_lens or settings.topic_lens or settings.length_lens or settings.related_lens
    return wanted and document.format in DOCUMENT_FORMATS and document.format != "commit" and not excluded


def _titles(digest: "Digest | None", settings: Settings) -> dict[str, str]:
    """By command. A section that has not been read yet still has a lens, so that no line appears later."""
    if digest is None:
        return {LENGTH: PENDING}
    titles = {}
    if settings.tone_lens and digest.tone:
        titles[TONE] = f"Tone: {digest.tone}"
    if settings.topic_lens and digest.phrases:
        titles[TOPIC] = plain("Topic: " + ", ".join(phrase.text for phrase in digest.phrases))
    if settings.length_lens:
        titles[LENGTH] = digest.length
    if settings.related_lens and digest.related:
        names = [PurePath(near.path).name for near in digest.related]
        more = f" +{len(names) - NAMED_FILES}" if len(names) > NAMED_FILES else ""
        titles[RELATED] = plain(f"Related: {', '.join(names[:NAMED_FILES])}{more}")
    return titles


def _lenses(server: Server, document: Document, _: types.CodeLensParams) -> list[dict[str, Any]]:
    if not _has_lenses(document):
        return []
    state, settings, lenses = _sections(document), document.settings, []
    sections = state.outline(document).sections
    ranges = document.json_ranges((section.start, section.start) for section in sections)
    lines = [place["start"]["line"] for place in ranges]
    for section, digest, place, line in zip(sections, state.latest(server, document), ranges, lines, strict=True):
        titles, arguments = _titles(digest, settings), [document.uri, None if section.heading is None else line]
        if section.heading is None and lines[1:2] == [line] and titles:  # it shares a line with the first section
            titles = {LENGTH: "Document: " + " · ".join(it.split(": ")[-1] for it in list(titles.values())[:3])}
        for command, title in titles.items():
            lenses.append({"range": place, "command": {"title": title, "command": command, "arguments": arguments}})
    return lenses


def _hover(server: Server, document: Document, offset: int) -> HoverSection | None:
    if not _has_lenses(document) or not (found := document.prose.locate(offset)) or found[1].kind != "heading":
        return None
    state = _sections(document)
    outline = state.outline(document)
    own = (it for it in outline.sections if it.heading and outline.paragraphs[it.first] == found[:2])
    if (section := next(own, None)) is None:
        return None
    digest = state.current(server, document, section)
    facts = _titles(digest, document.settings).values() if digest else ["This section is still being read."]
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
    server.on_settings.append(refresh)
    index_listeners(server).append(refresh)
