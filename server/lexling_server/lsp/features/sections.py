"""The lens titles of an open document's sections. They are worked out when typing pauses, and kept meanwhile."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import count

from lexling.text.outline import Outline, Section
from lexling.text.tokens import unspaced_words
from lexling.topics.digest import Digester, Wanted
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.features.indexing import indexer_of
from lexling_server.lsp.features.lenses import Titles, titles_of
from lexling_server.lsp.worker import Job, checkpoint

PAUSE_SECONDS = 0.8
BATCH_CHARACTERS = 3000  # a few milliseconds, and a few megabytes, of tagging
# So much unread text is read while the editor waits; more for one that cannot be told to ask again.
AT_ONCE_CHARACTERS, PATIENT_CHARACTERS = 30_000, 150_000

Name = tuple[str | None, int]  # a heading, and how many equal ones come before it
Content = tuple[int, int]  # the hash of a section's text and of what is wanted of it, and the index's generation


class Sections:
    """One for each open document; see `Document.state`."""

    def __init__(self) -> None:
        self._digester = Digester(Wanted(), BATCH_CHARACTERS, checkpoint)
        self._outline: tuple[object, Outline] | None = None  # by its blocks: the prose would keep an old text alive
        self._by_name: dict[Name, Titles] = {}  # of the version that was read last, in order
        self._by_content: dict[Content, Titles] = {}
        self._basis: tuple[Outline, int, Wanted] | None = None
        self._job: Job[None] | None = None

    def outline(self, document: Document) -> Outline:
        if self._outline is None or self._outline[0] is not document.prose.blocks:
            self._outline = document.prose.blocks, Outline(document.prose)
        return self._outline[1]

    def digester(self, document: Document) -> Digester:
        settings, whole_words = document.settings, unspaced_words(document.project.spelling.words)
        wanted = Wanted(settings.tone_lens, settings.topic_lens, settings.related_lens, whole_words)
        if wanted != self._digester.wanted:
            self._digester = Digester(wanted, BATCH_CHARACTERS, checkpoint)
        return self._digester

    def latest(self, server: Server, document: Document) -> list[Titles | None]:
        """For each section, at once: perhaps an earlier version's, or None. Newer ones are set going."""
        if self._basis != self._basis_of(server, document):
            can_refresh = server.client.capability("workspace.code_lens.refresh_support")
            if not self._by_name and len(document.text) <= (AT_ONCE_CHARACTERS if can_refresh else PATIENT_CHARACTERS):
                self._read_all(server, document)
            else:
                self._read_later(server, document, PAUSE_SECONDS if self._by_name else 0)
        return self._aligned(self.outline(document))

    def current(self, server: Server, document: Document, section: Section) -> Titles | None:
        """For one section: exact, unless too much of it is unread."""
        outline = self.outline(document)
        texts = outline.texts(section)
        if self._basis != self._basis_of(server, document):
            self._read_later(server, document, 0)  # for the next hover; it also forgets what has been deleted
        if self.digester(document).unread_characters(texts) <= AT_ONCE_CHARACTERS:
            return self._read(server, document, texts)[1]
        return self._aligned(outline)[outline.sections.index(section)]

    def _basis_of(self, server: Server, document: Document) -> tuple[Outline, int, Wanted]:
        return self.outline(document), indexer_of(server).generation, self.digester(document).wanted

    def _aligned(self, outline: Outline) -> list[Titles | None]:
        """Sections keep their titles when others come or go, and while their own heading is being typed."""
        unclaimed, known = {name: number for number, name in enumerate(self._by_name)}, list(self._by_name.values())
        matches = [unclaimed.pop(name, None) for name in _names(outline)]
        free, previous, titles = set(unclaimed.values()), -1, list[Titles | None]()
        for match in matches:
            number = previous + 1 if match is None and previous + 1 in free else match
            previous = previous if number is None else number
            titles.append(None if number is None else known[number])
        return titles

    def _read(self, server: Server, document: Document, texts: list[str]) -> tuple[Content, Titles]:
        indexer, digester, by_content = indexer_of(server), self.digester(document), self._by_content
        content = hash((digester.wanted, *texts)), indexer.generation
        if content not in by_content:
            titles: Titles = {}
            with server.guard("a section's lenses"):
                titles = titles_of(digester.digest(texts, indexer.index, str(document.path)))
            by_content[content] = titles
        return content, by_content[content]

    def _read_all(self, server: Server, document: Document) -> None:
        basis, outline, found = self._basis_of(server, document), self.outline(document), []
        for section in outline.sections:
            checkpoint()
            found.append(self._read(server, document, outline.texts(section)))
        self._digester.keep_only(outline.texts(outline.sections[0]) if found else [])
        self._basis, self._by_content = basis, dict(found)
        self._by_name = dict(zip(_names(outline), (titles for _, titles in found), strict=True))

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _read_later(self, server: Server, document: Document, delay: float) -> None:
        self.cancel()
        if document.uri in server.documents:
            self._job = server.start("the lenses", partial(_catch_up, server, document.uri), delay=delay)

    def catch_up(self, server: Server, document: Document) -> None:
        shown = self._aligned(self.outline(document))
        self._read_all(server, document)
        if shown != list(self._by_name.values()):
            server.client.refresh("code_lens")


def _catch_up(server: Server, uri: str) -> None:
    """Takes only the URI, so that a job that waits long does not keep a closed document alive."""
    if document := server.documents.get(uri):
        document.state(Sections).catch_up(server, document)


def _names(outline: Outline) -> list[Name]:
    seen = defaultdict[str | None, Iterator[int]](count)
    return [(section.heading, next(seen[section.heading])) for section in outline.sections]
