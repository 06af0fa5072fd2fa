"""Checking and fixing from Python."""

import os
from collections.abc import Mapping

from lexling.errors import LexlingError
from lexling.markup.edits import apply_edits
from lexling.markup.formats import FORMATS
from lexling.markup.reader import read_prose
from lexling.project.fixes import sure_fixes
from lexling.project.issues import Issue, locate
from lexling.project.places import absolute
from lexling.project.projects import Project, Projects
from lexling.project.review import Reviewer
from lexling.project.sources import BYTE_ORDER_MARK, read_text
from lexling.project.values import nearest

_Path = str | os.PathLike[str]
_Settings = Mapping[str, object]


def check(
    text: str, format: str | None = None, *, path: _Path | None = None, settings: _Settings | None = None
) -> list[Issue]:
    """The issues in a text, in order; `text[issue.start : issue.end]` is each one's `text`.

    With `path`, the text is checked as if that file held it, with its project's settings and dictionary. `format`
    defaults to the path's, or to plain text. `settings` has the keys of `lexling.toml`, and overrides that file.
    """
    return _check(text, format, path, _project(path, settings))


def check_file(path: _Path, format: str | None = None, *, settings: _Settings | None = None) -> list[Issue]:
    """What `lexling check` reports for a file."""
    project = _project(path, settings)
    return _check(read_text(absolute(path), os.fspath(path), project.settings.encoding), format, path, project)


def fix(text: str, format: str | None = None, *, path: _Path | None = None, settings: _Settings | None = None) -> str:
    """The text with the sure corrections made. The arguments are those of `check`."""
    return apply_edits(text, sure_fixes(check(text, format, path=path, settings=settings)))


def _project(path: _Path | None, settings: _Settings | None) -> Project:
    project = Projects(overrides=settings).of_folder(None if path is None else absolute(path).parent)
    if project.problems:
        raise LexlingError(project.problems[0])
    return project


def _check(text: str, format: str | None, path: _Path | None, project: Project) -> list[Issue]:
    if format is not None and format not in FORMATS:
        raise LexlingError(f"there is no format {format!r}; did you mean {nearest(format, FORMATS)!r}?")
    if path is not None and project.excludes(absolute(path)):
        return []
    source = text.removeprefix(BYTE_ORDER_MARK)
    prose = read_prose(source, format or ("text" if path is None else project.format_of(absolute(path))))
    issues = locate(source, Reviewer().review(prose, project))
    return issues if source == text else [issue._replace(start=issue.start + 1, end=issue.end + 1) for issue in issues]
