"""The workspace's folders, and the project that governs each file. For the worker's thread only."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from pygls.uris import to_fs_path

from lexling.project.places import absolute
from lexling.project.projects import Project, Projects

ESCAPED_BYTES = re.compile(r"(?:%[89a-f][0-9a-f])+", re.IGNORECASE)  # outside ASCII
REMEMBERED_PATHS = 256


def path_of(uri: str) -> Path | None:
    """None for a text that is not a file, such as an unsaved buffer."""
    uri = ESCAPED_BYTES.sub(lambda run: unquote(run[0], errors="surrogateescape"), uri)  # a name need not be UTF-8
    try:
        path = to_fs_path(uri.replace("file://localhost/", "file:///", 1))
    except ValueError:
        return None
    return absolute(path) if path else None


class Workspace:
    """Each folder has the editor's settings for it. The key None stands for all that lies outside the folders."""

    def __init__(self) -> None:
        self.folder_uris: dict[Path, str] = {}
        self._editor_settings: Mapping[Path | None, object] = {}
        self._projects: dict[Path | None, Projects] = {}
        self.project_of = lru_cache(REMEMBERED_PATHS)(self._find_project)  # each request asks a dozen times

    @property
    def folders(self) -> list[Path]:
        return list(self.folder_uris)

    def change_folders(self, added: Iterable[str], removed: Iterable[str] = ()) -> None:
        gone = set(map(path_of, removed))
        self.folder_uris = {path: uri for path, uri in self.folder_uris.items() if path not in gone}
        self.folder_uris |= {path: uri for uri in added if (path := path_of(uri))}
        self._forget()

    def configure(self, editor_settings: Mapping[Path | None, object]) -> bool:
        """Take the editor's settings by folder, and say whether they are new."""
        changed = any(editor_settings.get(key) != self._settings_for(key) for key in editor_settings)
        self._editor_settings = editor_settings
        if changed:
            self._forget()
        return changed

    def refresh(self) -> bool:
        """Look at the files of settings and words again, and say whether any has changed."""
        changes = [projects.refresh() for projects in self._projects.values()]
        if any(changes):
            self.project_of.cache_clear()
        return any(changes)

    def folder_of(self, path: Path) -> Path | None:
        """The innermost workspace folder that holds a file."""
        holders = (folder for folder in self.folder_uris if path.is_relative_to(folder))
        return max(holders, key=lambda folder: len(folder.parts), default=None)

    def _forget(self) -> None:
        self._projects = {}
        self.project_of.cache_clear()

    def _find_project(self, path: Path | None) -> Project:
        """A text without a file counts as lying in the first folder."""
        folder = self.folder_of(path) if path else next(iter(self.folder_uris), None)
        if folder not in self._projects:
            self._projects[folder] = self.new_projects(folder)
        return self._projects[folder].of_folder(path.parent if path else None)

    def new_projects(self, folder: Path | None) -> Projects:
        """A resolver of one's own, for walking a folder: the files that it reads are not polled."""
        return Projects(self._settings_for(folder), home=folder)

    def _settings_for(self, folder: Path | None) -> object:
        return self._editor_settings.get(folder, self._editor_settings.get(None))
