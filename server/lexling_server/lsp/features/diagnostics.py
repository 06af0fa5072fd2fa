"""Findings as diagnostics, pushed or pulled, without those about the word that is still being typed."""

import re
import time
from bisect import bisect_left
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from lsprotocol import types

from lexling.project.projects import Project
from lexling_server.lsp.client import Client
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.worker import Job, Priority, checkpoint

if TYPE_CHECKING:
    from lexling.project.review import Reported

SOURCE = "lexling"
PAUSE_SECONDS = 1.0
SEVERITIES = {"error": 1, "warning": 2, "information": 3, "hint": 4}
# Read backwards from the cursor: the unfinished word, and the gap before it.
UNFINISHED_WORD = re.compile(r"(['’-]?[^\W_]|[\u0300-\u036f])(?:[^\W_]|['’\u0300-\u036f])*\s*")
LONGEST_WORD = 100


class _Review:
    """The findings of one open document, kept for as long as something holds the version that they are about."""

    def __init__(self, client: Client) -> None:
        from lexling.project.review import Reviewer

        self.reviewer = Reviewer(in_editor=True, on_failure=partial(client.report, "checking a paragraph"))
        self.results: WeakKeyDictionary[Document, tuple[Project, list[Reported]]] = WeakKeyDictionary()


def _is_excluded(document: Document) -> bool:
    return document.path is not None and document.project.excludes(document.path)


def findings_of(document: Document) -> "list[Reported]":
    """In order of position. Call it at the priority of diagnostics only, so that one check never interrupts another."""
    if _is_excluded(document):
        return []
    project, review = document.project, document.state(_Review, document.client)
    if document not in review.results or review.results[document][0] is not project:
        review.results[document] = project, review.reviewer.review(document.prose, project, checkpoint)
    return review.results[document][1]


def as_json(document: Document, findings: "list[Reported]") -> list[dict[str, Any]]:
    ranges = document.json_ranges((found.start, found.end) for found, _ in findings)
    return [
        {"range": range, "severity": SEVERITIES[level], "code": found.rule, "source": SOURCE, "message": found.message}
        for range, (found, level) in zip(ranges, findings, strict=True)
    ]


class _Typing:
    """What the writer is doing in one open document."""

    def __init__(self) -> None:
        self.pause_ends = 0.0
        self.shown: list[Reported] = []
        self.job: Job[None] | None = None  # the next time that diagnostics are sent

    def seconds_left(self) -> float:
        return self.pause_ends - time.monotonic()

    def plan(self, job: Job[None] | None) -> None:
        if self.job:
            self.job.cancel()
        self.job = job

    def settled(self, document: Document, findings: "list[Reported]") -> "list[Reported]":
        """Leave out the unfinished word, and what is new about the word before it: `an h` may become `an hour`."""
        cursor = document.cursor
        if cursor is None or self.seconds_left() <= 0:
            return findings
        unfinished = UNFINISHED_WORD.match(document.text[max(cursor - LONGEST_WORD, 0) : cursor][::-1])
        if not unfinished:
            return findings
        first = last = bisect_left(findings, cursor - unfinished.end(), key=lambda reported: reported.finding.end)
        while last < len(findings) and findings[last].finding.start < cursor:
            last += 1
        word_start = cursor - len(unfinished[0].rstrip())
        known = {each.finding.start for each in self.shown}
        older = [
            each for each in findings[first:last] if each.finding.end <= word_start and each.finding.start in known
        ]
        return findings[:first] + older + findings[last:]


def prolong_typing(document: Document, seconds: float) -> None:
    """Keep quiet about the unfinished word for longer, if the writer is in the middle of one."""
    typing = document.state(_Typing)
    if typing.seconds_left() > 0:
        typing.pause_ends = time.monotonic() + seconds


class Diagnostics:
    def __init__(self, server: Server) -> None:
        self._server = server
        capability = server.client.capability
        self._can_refresh = bool(capability("workspace.diagnostics.refresh_support"))
        # An editor that cannot be told to pull again would miss a new word or setting, so it gets pushes if it can.
        self.pulls = capability("text_document.diagnostic") is not None and (
            self._can_refresh or capability("text_document.publish_diagnostics") is None
        )

    def opened(self, document: Document) -> None:
        self._plan(document)

    def changed(self, document: Document) -> None:
        document.state(_Typing).pause_ends = time.monotonic() + PAUSE_SECONDS
        self._plan(document)

    def saved(self, document: Document) -> None:
        typing = document.state(_Typing)
        was_typing, typing.pause_ends = typing.seconds_left() > 0, 0
        if was_typing:
            self._send_again(document)

    def closed(self, document: Document) -> None:
        document.state(_Typing).plan(None)
        if not self.pulls:
            self._server.client.notify(
                types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, {"uri": document.uri, "diagnostics": []}
            )

    def settings_changed(self, _: object) -> None:
        if self.pulls:
            self._server.client.refresh("diagnostics")
        for document in self._server.open_documents():
            self._plan(document)

    def pull(self, asked: Document, params: types.DocumentDiagnosticParams) -> object:
        """Answers for the newest version, which is the nearest to what the editor has by now."""
        document = self._server.documents.get(asked.uri, asked)
        items, wait = self._items(document)
        if wait and not (self.pulls and self._can_refresh):
            return self._server.worker.submit(partial(self.pull, document, params), Priority.DIAGNOSTICS, wait)
        if wait:
            self._send_after(document, wait)
        return {"kind": "full", "items": items}

    def _plan(self, document: Document) -> None:
        push = partial(self._push, document)
        job = None if self.pulls else self._server.start("checking", push, Priority.DIAGNOSTICS)
        document.state(_Typing).plan(job)

    def _push(self, document: Document) -> None:
        items, wait = self._items(document)
        if self._server.is_current(document):
            params = {"uri": document.uri, "version": document.version, "diagnostics": items}
            self._server.client.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)
            if wait:
                self._send_after(document, wait)

    def _send_after(self, document: Document, seconds: float) -> None:
        send = partial(self._send_again, document)
        document.state(_Typing).plan(self._server.start("checking", send, Priority.DIAGNOSTICS, seconds))

    def _send_again(self, document: Document) -> None:
        if self.pulls:
            self._server.client.refresh("diagnostics")
        self._plan(document)

    def _items(self, document: Document) -> tuple[list[dict[str, Any]], float]:
        """The diagnostics to show now, and in how many seconds there will be more, or 0."""
        typing = document.state(_Typing)
        try:
            findings, refusal = findings_of(document), not _is_excluded(document) and document.refusal
        except Exception as error:
            self._server.client.report("checking", error)
            return [], 0  # the old positions must still go
        if refusal:
            (range,) = document.json_ranges([(0, 0)])
            message = f"Not checked: {refusal}"
            return [{"range": range, "severity": SEVERITIES["warning"], "source": SOURCE, "message": message}], 0
        typing.shown = typing.settled(document, findings)
        wait = max(typing.seconds_left(), 0.001) if len(typing.shown) < len(findings) else 0
        return as_json(document, typing.shown), wait


def register(server: Server) -> None:
    diagnostics = Diagnostics(server)
    server.on_open.append(diagnostics.opened)
    server.on_change.append(diagnostics.changed)
    server.on_save.append(diagnostics.saved)
    server.on_close.append(diagnostics.closed)
    server.on_settings.append(diagnostics.settings_changed)
    options = types.DiagnosticOptions(inter_file_dependencies=False, workspace_diagnostics=False, identifier=SOURCE)
    server.add_document_request(types.TEXT_DOCUMENT_DIAGNOSTIC, diagnostics.pull, options, Priority.DIAGNOSTICS)
    if not diagnostics.pulls:
        server.protocol.unadvertised.add("diagnostic_provider")
