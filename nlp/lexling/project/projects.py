"""Finds the settings and dictionaries that govern a file, and notices when they change."""

import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from lexling.errors import LexlingError
from lexling.markup.formats import format_of_path, is_document
from lexling.project.dictionaries import PROJECT_DICTIONARY, accepted_forms, parse_words
from lexling.project.patterns import setting_patterns
from lexling.project.places import absolute, shown, user_dictionary
from lexling.project.settings import Settings, layered, parse_settings
from lexling.project.sources import decode, read_bytes, read_text
from lexling.spelling.findings import SpellingOptions

SETTINGS_FILE = "lexling.toml"
_EVERYTHING = "/*"
_Stamp = tuple[int, ...] | None


class Project:
    """An immutable view of the settings and the words for some files. Patterns and paths count from `root`."""

    def __init__(self, root: Path, settings: Settings, dictionary: Path, words: list[str], problems: list[str]) -> None:
        self.root = root
        self.settings = settings
        self.dictionary = dictionary  # the project dictionary, or where it would be created
        self.words = words
        self.problems = problems  # what was wrong in the settings, and so left out

    @cached_property
    def spelling(self) -> SpellingOptions:
        dialect = self.settings.dialect
        return SpellingOptions(None if dialect == "any" else dialect, accepted_forms(self.words))

    def excludes(self, path: Path, is_folder: bool = False) -> bool:
        if path.name == PROJECT_DICTIONARY or path in self._word_lists:
            return True
        patterns = self.settings.exclude
        if _EVERYTHING in patterns and ".git" in path.parts:  # a commit message is none of the project's files
            patterns = tuple(pattern for pattern in patterns if pattern != _EVERYTHING)
        return any(self._verdicts(patterns, path, is_folder))

    def includes(self, path: Path) -> bool:
        """Whether a file is checked without being named: prose is, and source code if a setting asks for it.

        `include` passes over suffixes of no known format, so that `src/**` does not bring in images.
        """
        if is_document(path) or self.assigned_format(path):
            return True
        return self._matches(self.settings.include, path) and (not path.suffix or format_of_path(path) != "text")

    def assigned_format(self, path: Path) -> str | None:
        """The format that the `formats` setting gives a file."""
        return next((name for rule, name in reversed(self.settings.formats) if self._matches((rule,), path)), None)

    def format_of(self, path: Path) -> str:
        return self.assigned_format(path) or format_of_path(path)

    @cached_property
    def _word_lists(self) -> list[Path]:
        return _word_lists(self.root, self.settings)

    def _matches(self, patterns: tuple[str, ...], path: Path) -> bool:
        """The most specific verdict decides, so `!*.json` can carve files out of `src/`."""
        return next((found for found in reversed(self._verdicts(patterns, path)) if found is not None), False)

    def _verdicts(self, patterns: tuple[str, ...], path: Path, is_folder: bool = False) -> list[bool | None]:
        """On each folder from the root down, and then on the path itself."""
        if not patterns:
            return []
        parts, root = path.parts, self.root.parts
        parts = parts[len(root) :] if parts[: len(root)] == root else parts[-1:]
        verdict = setting_patterns(patterns).verdict
        return [verdict(parts[:n], is_folder or n < len(parts)) for n in range(1, len(parts) + 1)]


class _Nearest(NamedTuple):
    settings: Path | None = None
    dictionary: Path | None = None
    repository: Path | None = None


class Projects:
    """Resolves absolute paths to projects: the defaults, then `editor`, then the nearest file, then `overrides`.

    `home` is the root for files with neither a settings file nor a repository, such as an editor's workspace folder.
    """

    def __init__(
        self, editor: object = None, *, overrides: Mapping[str, object] | None = None, home: Path | None = None
    ) -> None:
        if isinstance(editor, Mapping):  # these two sections are the editor extension's own
            editor = {k: v for k, v in editor.items() if str(k).partition(".")[0] not in ("server", "trace")}
        self._editor, self._editor_problems = parse_settings(editor, "editor settings")
        self._overrides, problems = parse_settings(overrides, "options")
        if problems:
            raise LexlingError(problems[0])
        self._home = home
        self._forget()

    def of_file(self, path: Path) -> Project:
        return self.of_folder(path.parent)

    def of_folder(self, folder: Path | None) -> Project:
        """`None` stands for a text that lies nowhere: it gets the project of `home`, if there is one."""
        if (project := self._by_folder.get(folder)) is None:
            project = self._by_folder[folder] = self._resolve(folder or self._home)
        return project

    def refresh(self) -> bool:
        """Forget everything if a file that was read or looked for has changed, and say so. One `stat` for each."""
        changed = any(_stamp(path) != stamp for path, stamp in list(self._stamps.items()))
        if changed:
            self._forget()
        return changed

    def _forget(self) -> None:
        self._stamps: dict[Path, _Stamp] = {}
        self._nearest: dict[Path, _Nearest] = {}
        self._projects: dict[tuple[_Nearest, Path], Project] = {}
        self._by_folder: dict[Path | None, Project] = {}

    def _resolve(self, folder: Path | None) -> Project:
        nearest = self._search(folder) if folder else _Nearest()
        if nearest.settings:
            root = nearest.settings.parent
        else:
            inside_home = folder and self._home and folder.parts[: len(self._home.parts)] == self._home.parts
            root = nearest.repository or (self._home if inside_home else folder) or _working_folder()
        if (nearest, root) not in self._projects:
            self._projects[nearest, root] = self._load(nearest, root)
        return self._projects[nearest, root]

    def _is_file(self, path: Path) -> bool:
        """Only regular files count: a pipe or a device would never finish being read."""
        stamp = self._stamps[path] = _stamp(path)
        return stamp is not None and path.is_file()

    def _search(self, folder: Path) -> _Nearest:
        unseen: list[Path] = []
        while (nearest := self._nearest.get(folder)) is None and folder not in unseen[-1:]:
            unseen.append(folder)
            folder = folder.parent
        nearest = nearest or _Nearest()
        for place in reversed(unseen):
            nearest = self._nearest[place] = _Nearest(
                self._settings_file(place) or nearest.settings,
                words if self._is_file(words := place / PROJECT_DICTIONARY) else nearest.dictionary,
                place if _stamp(place / ".git") else nearest.repository,
            )
        return nearest

    def _settings_file(self, folder: Path) -> Path | None:
        if self._is_file(own := folder / SETTINGS_FILE):
            return own
        if self._is_file(shared := folder / "pyproject.toml") and _has_our_table(shared):
            return shared
        return None

    def _load(self, nearest: _Nearest, root: Path) -> Project:
        from_file, problems = _read_settings(nearest.settings) if nearest.settings else ({}, [])
        settings = layered(self._editor, from_file, self._overrides)
        words, lists = parse_words("\n".join(settings.words)), _word_lists(root, settings)
        for path in filter(None, (nearest.dictionary, user_dictionary(), *lists)):
            try:
                if path in lists and path.drive.startswith("\\\\") and path.drive != root.drive:
                    problems.append(f"'word-lists' names {path}, but Lexling never opens another computer's share")
                elif self._is_file(path):
                    words += parse_words(read_text(path, shown(path)))
                elif path in lists:
                    origin = shown(nearest.settings) if from_file.get("word-lists") and nearest.settings else "settings"
                    problems.append(f"{origin}: 'word-lists' names {shown(path)}, which is not a file")
            except LexlingError as error:
                problems.append(str(error))
        dictionary = nearest.dictionary or root / PROJECT_DICTIONARY
        return Project(root, settings, dictionary, words, self._editor_problems + problems)


def _working_folder() -> Path:
    try:
        return Path.cwd()
    except OSError:  # it has been deleted
        return user_dictionary().parent


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _word_lists(root: Path, settings: Settings) -> list[Path]:
    return [absolute(root / os.path.expanduser(name)) for name in settings.word_lists]  # noqa: PTH111 - never raises


def _has_our_table(pyproject: Path) -> bool:
    data = b""
    try:
        data = read_bytes(pyproject, pyproject.name)
        return b"lexling" in data and _our_table(pyproject, decode(data, pyproject.name)) is not None
    except LexlingError:
        return b"tool.lexling" in data  # then the fault is ours to report


def _our_table(path: Path, text: str) -> object:
    import tomllib

    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise LexlingError(f"{shown(path)}: not valid TOML: {error}") from error
    if isinstance(tools := table.get("tool"), dict) and "lexling" in tools:
        return tools["lexling"]
    return table if path.name == SETTINGS_FILE else None


def _read_settings(path: Path) -> tuple[dict[str, object], list[str]]:
    try:
        return parse_settings(_our_table(path, read_text(path, shown(path))), shown(path))
    except LexlingError as error:
        return {}, [str(error)]
