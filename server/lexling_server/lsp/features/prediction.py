"""What completion and ghost text share: each document's completer, and the texts around it."""

from functools import cache, lru_cache
from pathlib import Path

from lexling.completion.completer import Completer, Completion, Surroundings
from lexling.completion.passages import Passage, WordTable, join
from lexling.completion.places import find_place
from lexling.markup.directives import read_directives
from lexling.markup.reader import read_prose
from lexling.project.projects import Project
from lexling.spelling.findings import SpellingOptions
from lexling.text.cache import batches
from lexling.text.tokens import tokenize
from lexling.text.words import fold
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.features.indexing import index_listeners, workspace_index
from lexling_server.lsp.worker import Job, Priority, checkpoint

NEIGHBOUR_WORDS = 120_000  # of files that are not open, whose phrases count; single words count from all files
BATCH_CHARACTERS = 20_000
RENEWAL_DELAY = 0.3


class Predictor:
    """Other texts are read in the background, so that a request never waits for a long one."""

    def __init__(self, server: Server) -> None:
        self._server, self._table = server, WordTable()
        self._files: dict[Path, tuple[int, Passage]] = {}  # with the index's stamp
        self._whole_words = frozenset[str]()  # by which those were cut
        self._renewal: Job[None] | None = None
        self._dictionary = lru_cache(8)(self._read_dictionary)
        self._warm = False
        for hooks in (server.on_open, index_listeners(server)):
            hooks.append(self._renew_soon)
        self._renew_soon(None)

    def _new_completer(self) -> Completer:
        return Completer(self._table)

    def _completer(self, document: Document) -> Completer:
        completer = document.state(self._new_completer)
        completer.memory.keep_whole(document.project.spelling.words)
        return completer

    def complete(self, document: Document, offset: int) -> list[Completion]:
        place = find_place(document.prose, offset)
        return self._completer(document).complete(place, self._around(document)) if place else []

    def continue_text(self, document: Document, offset: int) -> Completion | None:
        place = find_place(document.prose, offset)
        return self._completer(document).continue_text(place, self._around(document)) if place else None

    def warm_up(self, document: Document) -> None:
        """Load the models by using them, and read the document."""
        checkpoint()
        if not self._warm and (place := find_place(read_prose("It is rea", "text"), 9)):
            self._new_completer().complete(place, Surroundings())
            self._warm = True
        self._completer(document).memory.whole(document.prose, checkpoint)

    def _read_dictionary(self, project: Project) -> Passage:
        return self._table.encode_terms(project.words)

    def _around(self, document: Document) -> Surroundings:
        documents = self._server.open_documents()
        passages = [self._dictionary(document.project)]
        for other in reversed(documents):
            memory = self._completer(other).memory
            if other.uri != document.uri and (memory.has_read or len(other.text) < BATCH_CHARACTERS):
                passages.append(memory.whole(other.prose))
        opened = {other.path for other in documents}
        passages += [passage for path, (_, passage) in self._files.items() if path not in opened]
        options = document.project.spelling
        if words := read_directives(document.prose).words:
            options = SpellingOptions(options.dialect, options.words | set(map(fold, words)))
        return Surroundings(options, passages, workspace_index(self._server))

    def _renew_soon(self, _: object) -> None:
        if self._renewal:
            self._renewal.cancel()
        self._renewal = self._server.start("reading nearby files", self._renew, Priority.IDLE, RENEWAL_DELAY)

    def _renew(self) -> None:
        """Take from the index the files whose folders are nearest to those of the open documents."""
        if (index := workspace_index(self._server)) is None:
            return
        if index.whole_words != self._whole_words:
            self._files, self._whole_words = {}, index.whole_words
        opened = [document.path.parent.parts for document in self._server.open_documents() if document.path][-3:]
        files, room, stamps = {}, NEIGHBOUR_WORDS, index.column("stamps")

        def distance(file: int) -> int:
            parts = Path(index.paths[file]).parts[:-1]
            return min((len(set(parts).symmetric_difference(folder)) for folder in opened), default=0)

        for file in sorted(index.files_by_path, key=distance):
            path, stamp, length = Path(index.paths[file]), int(stamps[file]), int(index.file_lengths[file]) + 100
            if length > NEIGHBOUR_WORDS / 2:
                continue
            if (room := room - length) < 0:
                break
            if path not in self._files or self._files[path][0] != stamp:
                self._files[path] = stamp, self._encode([it.text for it in index.passages(file)])
            files[path] = self._files[path]
        self._files = files

    def _encode(self, texts: list[str]) -> Passage:
        parts = []
        for batch in batches(texts, BATCH_CHARACTERS):
            checkpoint()
            parts += self._table.encode(tokenize(batch, self._whole_words))
        return join(parts)


@cache
def predictor_of(server: Server) -> Predictor:
    return Predictor(server)
