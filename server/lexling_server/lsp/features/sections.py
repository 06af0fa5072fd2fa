"""What is known about the sections of an open document. It is worked out when typing pauses, and kept meanwhile."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import count

from lexling.topics.digest import Digest, Digester, Wanted
from lexling.topics.outline import Outline, Section
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.features.indexing import indexer_of, workspace_index
from lexling_server.lsp.worker import Job, checkpoint

PAUSE_SECONDS = 0.8
BATCH_CHARACTERS = 8000  # a few milliseconds of tagging
AT_ONCE_CHARACTERS = 30_000  # so much unread text is read while the editor waits


class Sections:
    """One for each open document; see `Document.state`."""

    def __init__(self) -> None:
        self._digester = Digester(Wanted(), BATCH_CHARACTERS, checkpoint)
        self._outline: tuple[object, Outline] | None = None
        self._headings: list[str | None] = []  # of the version that was digested last
        self._digests: list[Digest] = []
        self._by_content: dict[tuple[int, int], Digest] = {}
        self._basis: tuple[Outline, int, Wanted] | None = None
        self._job: Job[None] | None = None

    def outline(self, document: Document) -> Outline:
        if self._outline is None or self._outline[0] is not document.prose:
            self._outline = document.prose, Outline(document.prose)
        return self._outline[1]

    def digester(self, document: Document) -> Digester:
        settings = document.settings
        wanted = Wanted(settings.tone_lens, settings.topic_lens, settings.related_lens)
        if wanted != self._digester.wanted:
            self._digester, self._by_content = Digester(wanted, BATCH_CHARACTERS, checkpoint), {}
        return self._digester

    def latest(self, server: Server, document: Document) -> list[Digest | None]:
        """A digest for each section, at once: perhaps of an earlier version, or None. Newer ones are set going."""
        outline, digester = self.outline(document), self.digester(document)
        if self._basis != (outline, _generation(server), digester.wanted):
            self.cancel()
            can_refresh = server.client.capability("workspace.code_lens.refresh_support")
            if self._basis is None and (len(document.text) <= AT_ONCE_CHARACTERS or not can_refresh):
                self._digest_all(server, document)
            else:
                delay = PAUSE_SECONDS if self._basis else 0
                self._job = server.start("the lenses", partial(self._catch_up, server, document.uri), delay=delay)
        return self._aligned([section.heading for section in outline.sections])

    def current(self, server: Server, document: Document, section: Section) -> Digest | None:
        """One section's digest: exact, unless too much of it is unread."""
        outline, digester = self.outline(document), self.digester(document)
        texts = outline.texts(section)
        if digester.unread_characters(texts) <= AT_ONCE_CHARACTERS:
            return self._digest(server, document, texts)[1]
        self.cancel()
        self._job = server.start("the lenses", partial(self._catch_up, server, document.uri))
        return self._aligned([it.heading for it in outline.sections])[outline.sections.index(section)]

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _aligned(self, headings: list[str | None]) -> list[Digest | None]:
        """Sections keep their digests when others come or go, and while their own heading is being typed."""
        unclaimed = {name: number for number, name in enumerate(_numbered(self._headings))}
        matches = [unclaimed.pop(name, None) for name in _numbered(headings)]
        free, previous, digests = set(unclaimed.values()), -1, list[Digest | None]()
        for match in matches:
            number = previous + 1 if match is None and previous + 1 in free else match
            previous = previous if number is None else number
            digests.append(None if number is None else self._digests[number])
        return digests

    def _digest(self, server: Server, document: Document, texts: list[str]) -> tuple[tuple[int, int], Digest]:
        key = hash(tuple(texts)), _generation(server)
        path = str(document.path) if document.path else None
        return key, self._by_content.get(key) or self.digester(document).digest(texts, workspace_index(server), path)

    def _digest_all(self, server: Server, document: Document) -> None:
        outline, digester = self.outline(document), self.digester(document)
        basis, found = (outline, _generation(server), digester.wanted), []
        for section in outline.sections:
            checkpoint()
            key, digest = self._digest(server, document, outline.texts(section))
            self._by_content[key] = digest
            found.append((key, digest))
        digester.keep_only(outline.texts(outline.sections[0]) if found else [])
        self._headings = [section.heading for section in outline.sections]
        self._basis, self._by_content, self._digests = basis, dict(found), [digest for _, digest in found]

    def _catch_up(self, server: Server, uri: str) -> None:
        if document := server.documents.get(uri):
            before = self._digests
            self._digest_all(server, document)
            if list(map(_shown, before)) != list(map(_shown, self._digests)):
                server.client.refresh("code_lens")


def _numbered(headings: list[str | None]) -> list[tuple[str | None, int]]:
    """Tells equal headings apart."""
    seen = defaultdict[str | None, Iterator[int]](count)
    return [(heading, next(seen[heading])) for heading in headings]


def _generation(server: Server) -> int:
    return indexer_of(server).generation


def _shown(digest: Digest) -> object:
    """What of a digest a lens shows."""
    return digest.words, digest.tone, digest.phrases, [near.path for near in digest.related]
