"""Keeps the workspace's index. A child process builds it; a few small files are updated here, one at a time."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from lsprotocol import types

from lexling.errors import LexlingError
from lexling.markup.formats import DOCUMENT_FORMATS, FORMATS
from lexling_server.lsp.core import Server
from lexling_server.lsp.progress import Progress
from lexling_server.lsp.worker import Job, Priority, checkpoint
from lexling_server.lsp.workspace import Workspace

if TYPE_CHECKING:
    from lexling.topics.background import Build
    from lexling.topics.index import Index

START_DELAY, REBUILD_DELAY, RESCAN_AFTER = 0.5, 1.0, 60  # seconds
# Within these, an update holds the worker for about as long as a keystroke's checks do.
LARGEST_UPDATE, LARGEST_RECENT, MOST_UPDATES = 50_000, 200_000, 20
FILES_WORTH_A_BAR = 50
FILES_THAT_CHOOSE_FILES = (".gitignore", "lexling.toml", "pyproject.toml")


class Indexer:
    def __init__(self, server: Server) -> None:
        self.index: Index | None = None
        self.generation = 0  # counts the snapshots
        self.listeners: list[Callable[[Index], object]] = []
        self._server = server
        self._settings: object = None
        self._build: Build | None = None
        self._next_build: Job[None] | None = None
        self._waiting: set[Path] = set()  # for an update, which a busy server may put off for long
        self._bar: Progress | None = None
        self._build_again = False
        self._halted = False  # by the writer or by a limit, until they ask again or change what is indexed
        self._built_at = 0.0

    @property
    def is_building(self) -> bool:
        return bool(self._build or (self._next_build and not self._next_build.done()))

    def _folders(self) -> list[Path]:
        workspace = self._server.workspace
        return [folder for folder in workspace.folders if workspace.project_of(folder / "any").settings.index]

    def configured(self, workspace: Workspace) -> None:
        """Start afresh if the folders, or the settings that choose their files, are new."""
        each = {folder: workspace.project_of(folder / "any").settings for folder in self._folders()}
        settings = {key: (it.include, it.exclude, it.gitignore, it.formats, it.encoding) for key, it in each.items()}
        if settings != self._settings:
            self._settings = settings
            self.restart(START_DELAY)

    def restart(self, delay: float = 0) -> None:
        self._stop()
        self._halted = False
        self._schedule(delay)

    def freshen(self) -> None:
        """Look at the disk again if that was long ago, since not every editor tells of changed files."""
        if self._built_at and monotonic() - self._built_at > RESCAN_AFTER and not self._build:
            self._schedule(0)

    def files_changed(self, paths: Sequence[Path]) -> None:
        workspace = self._server.workspace
        inside = [(path, workspace.project_of(path)) for path in paths[: MOST_UPDATES + 1] if workspace.folder_of(path)]
        documents = [path for path, project in inside if project.includes(path) and not project.excludes(path)]
        if len(paths) > MOST_UPDATES or any(path.name in FILES_THAT_CHOOSE_FILES for path, _ in inside):
            self._schedule(REBUILD_DELAY)
        else:
            for path in set(documents) - self._waiting:
                self._waiting.add(path)
                self._server.start("indexing", partial(self._update, path))

    def _update(self, path: Path) -> None:
        from lexling.topics.files import source_of

        self._waiting.discard(path)
        file = self.index.file_of(str(path)) if self.index else None
        if self.index is None or file is None or self._build or self.index.recent_bytes > LARGEST_RECENT:
            self._schedule(REBUILD_DELAY)  # only a walk can tell whether a new file is ignored
            return
        workspace, index, documents = self._server.workspace, self.index, []
        try:
            source = source_of(path, workspace.new_projects(workspace.folder_of(path)))
            if source.is_unchanged(int(index.column("stamps")[file])):
                return
            if source.size > LARGEST_UPDATE:
                self._schedule(REBUILD_DELAY)
                return
            documents.append(source.read())
        except LexlingError as error:
            self._log(str(error))
        checkpoint()
        self._publish(index.updated(documents, removed=[str(path)]))

    def _schedule(self, delay: float) -> None:
        if self._build:
            self._build_again = True
        elif not self._halted:
            if self._next_build:
                self._next_build.cancel()
            self._next_build = self._server.start("indexing", self._start, delay=delay)

    def _start(self) -> None:
        from lexling.topics.background import Build
        from lexling.topics.index import Index

        def relay(handler: Callable[..., None], *arguments: object) -> None:
            self._server.start("indexing", lambda: handler(*arguments) if self._build is build else None)

        if roots := {folder: self._server.workspace.new_projects(folder) for folder in self._folders()}:
            handlers = (partial(relay, handler) for handler in (self._report, self._log, self._finish))
            build = self._build = Build(roots, *handlers)
        elif self.index:
            self._publish(Index.of([]))

    def _report(self, done: int, total: int) -> None:
        if self._bar is None and total >= FILES_WORTH_A_BAR:
            halt = partial(self._server.start, "indexing", self._halt, Priority.REQUEST)
            self._bar = self._server.progress.open("Indexing", halt)
        if self._bar:
            self._bar.report(done, total)

    def _log(self, message: str) -> None:
        self._server.client.log(f"not indexed: {message}")

    def _finish(self, outcome: "Index | LexlingError") -> None:
        again, self._build, self._built_at = self._build_again, None, monotonic()
        self._stop()
        if isinstance(outcome, LexlingError):
            self._halted = True
            self._server.client.show(f"the workspace is not indexed: {outcome}", types.MessageType.Warning)
            return
        self._publish(outcome)
        if again:
            self._schedule(REBUILD_DELAY)

    def _halt(self) -> None:
        self._stop()
        self._halted = True

    def _stop(self) -> None:
        for work in (self._build, self._next_build):
            if work:
                work.cancel()
        if self._bar:
            self._bar.end()
        self._build, self._next_build, self._bar, self._build_again = None, None, None, False

    def _publish(self, index: "Index") -> None:
        self.index, self.generation = index, self.generation + 1
        self._server.announce(self.listeners, index)


@cache  # a process has one server
def indexer_of(server: Server) -> Indexer:
    return Indexer(server)


def workspace_index(server: Server) -> "Index | None":
    """None until the first build is done."""
    return indexer_of(server).index


def index_listeners(server: Server) -> "list[Callable[[Index], object]]":
    """Each is called, on the worker, with every new snapshot."""
    return indexer_of(server).listeners


def register(server: Server) -> None:
    indexer = indexer_of(server)
    suffixes = ",".join(suffix for name in DOCUMENT_FORMATS for suffix in FORMATS[name].suffixes.split())
    server.watched_globs += [f"**/*.{{{suffixes}}}", "**/.gitignore"]
    server.on_folders.append(indexer.configured)
    server.on_settings.append(indexer.configured)
    server.on_files.append(indexer.files_changed)
    server.on_save.append(lambda document: indexer.files_changed([document.path] if document.path else []))
    server.on_open.append(lambda _: indexer.freshen())
    server.add_command("lexling.reindex", lambda: indexer.restart())
