"""Follows the editor's settings and folders, and the files of settings and words on disk."""

from collections.abc import Mapping
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types

from lexling.project.dictionaries import PROJECT_DICTIONARY
from lexling.project.projects import SETTINGS_FILE
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.handshake import Greeting
from lexling_server.lsp.worker import Job, Priority
from lexling_server.lsp.workspace import path_of

SECTION = "lexling"
POLL_SECONDS = 1
ANSWER_SECONDS = 1


def our_section(settings: object) -> object:
    return settings.get(SECTION) if isinstance(settings, Mapping) else None


def reread_files(server: Server) -> None:
    if server.workspace.refresh():
        server.announce(server.on_settings, server.workspace)


class Configuration:
    def __init__(self, server: Server, greeting: Greeting) -> None:
        self._server = server
        options = greeting.initialization_options
        # What the editor sent unasked; it counts wherever the editor, when asked, has nothing.
        self._sent = options.get(SECTION, options) if isinstance(options, Mapping) else None
        self._question: Future[Any] | None = None
        self._poll: Job[None] | None = None
        self._shown: set[str] = set()
        server.workspace.change_folders(greeting.folder_uris())
        server.workspace.configure({None: self._sent})

    def initialized(self, _: types.InitializedParams) -> None:
        server = self._server
        if server.client.capability("workspace.did_change_configuration.dynamic_registration"):
            self._subscribe(types.WORKSPACE_DID_CHANGE_CONFIGURATION, {"section": SECTION})
        if server.client.capability("workspace.did_change_watched_files.dynamic_registration"):
            globs = [f"**/{name}" for name in (SETTINGS_FILE, "pyproject.toml", PROJECT_DICTIONARY)]
            watchers = [{"globPattern": glob} for glob in globs + server.watched_globs]
            self._subscribe(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, {"watchers": watchers})
        self._ask()
        server.announce(server.on_folders, server.workspace)

    def settings_changed(self, params: types.DidChangeConfigurationParams) -> None:
        if (sent := our_section(params.settings)) is not None:
            self._sent = sent
        self._ask()

    def folders_changed(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        server, event = self._server, params.event
        server.workspace.change_folders((f.uri for f in event.added), (f.uri for f in event.removed))
        self._ask()
        server.announce(server.on_settings, server.workspace)
        server.announce(server.on_folders, server.workspace)

    def files_changed(self, params: types.DidChangeWatchedFilesParams) -> None:
        reread_files(self._server)
        self._server.announce(self._server.on_files, [path for c in params.changes if (path := path_of(c.uri))])

    def poll(self, _: Document | None = None) -> None:
        """Look at the disk now, and regularly while a document is open: no editor watches every file that counts."""
        if self._poll:
            self._poll.cancel()
        self._poll = None
        if self._server.documents:
            self._poll = self._server.start("reading the settings", self.poll, Priority.DIAGNOSTICS, POLL_SECONDS)
        reread_files(self._server)

    def show_new_problems(self, cause: object) -> None:
        """Each is shown once, and again only if it comes back after it was mended."""
        problems = {problem for document in self._server.open_documents() for problem in document.project.problems}
        for problem in sorted(problems - self._shown):
            self._server.client.show(problem, types.MessageType.Warning)
        self._shown = self._shown | problems if isinstance(cause, Document) else problems

    def _subscribe(self, method: str, options: object) -> None:
        params = types.RegistrationParams([types.Registration(method, method, options)])
        self._server.client.request(types.CLIENT_REGISTER_CAPABILITY, params)

    def _ask(self) -> None:
        """All other work waits briefly for the answer, so that nothing shows under settings that no longer hold."""
        server = self._server
        if not server.client.capability("workspace.configuration"):
            self._configure({None: self._sent})
            return
        scopes: dict[Path | None, str | None] = {None: None}
        scopes.update(server.workspace.folder_uris.items())
        items = [types.ConfigurationItem(scope_uri=uri, section=SECTION) for uri in scopes.values()]
        was_answering = self._question is None or self._question.done()
        question = self._question = server.client.request(
            types.WORKSPACE_CONFIGURATION, types.ConfigurationParams(items)
        )
        take = partial(self._take_answer, question, list(scopes))
        if wait([question], ANSWER_SECONDS if was_answering else 0).done:
            take()
        else:
            question.add_done_callback(lambda _: server.start("reading the settings", take, Priority.REQUEST))

    def _take_answer(self, question: Future[Any], scopes: list[Path | None]) -> None:
        if question is self._question:
            result = None if question.exception() else question.result()
            answers = dict(zip(scopes, result if isinstance(result, list) else (), strict=False))
            self._configure({scope: answers.get(scope) or self._sent for scope in scopes})

    def _configure(self, settings: Mapping[Path | None, object]) -> None:
        if self._server.workspace.configure(settings):
            self._server.announce(self._server.on_settings, self._server.workspace)


def register(server: Server, greeting: Greeting) -> None:
    configuration = Configuration(server, greeting)
    server.add_notification(types.INITIALIZED, configuration.initialized)
    server.add_notification(types.WORKSPACE_DID_CHANGE_CONFIGURATION, configuration.settings_changed)
    server.add_notification(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, configuration.folders_changed)
    server.add_notification(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, configuration.files_changed)
    server.on_open += [configuration.poll, configuration.show_new_problems]
    server.on_save.append(configuration.poll)
    server.on_settings.append(configuration.show_new_problems)
