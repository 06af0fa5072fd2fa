"""Immutable snapshots of open documents."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple, cast

from lsprotocol import types

from lexling.errors import LexlingError
from lexling.markup.formats import format_of_language, format_of_path
from lexling.markup.reader import read_prose
from lexling.project.projects import Project
from lexling.project.settings import Settings
from lexling.text.prose import Prose
from lexling_server.lsp.client import Client
from lexling_server.lsp.lines import Lines
from lexling_server.lsp.workspace import Workspace, path_of

State = TypeVar("State")
Arguments = TypeVarTuple("Arguments")
JsonRange = dict[str, dict[str, int]]


@dataclass(eq=False)
class Buffer:
    """What the versions of a document share, from its opening to its closing."""

    uri: str
    language_id: str
    workspace: Workspace
    client: Client
    last_prose: Prose | None = None
    states: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def path(self) -> Path | None:
        return path_of(self.uri)

    @cached_property
    def usual_format(self) -> str:
        """What the command line would take the file for; where its name tells nothing, what the editor says."""
        named = format_of_path(self.path) if self.path else "text"
        return named if named != "text" else format_of_language(self.language_id) or named


class Document:
    """One version of a text. Its settings, prose and state are for the worker's thread only."""

    def __init__(self, buffer: Buffer, version: int, lines: Lines, cursor: int | None = None) -> None:
        self.uri, self.path, self.client = buffer.uri, buffer.path, buffer.client
        self.version = version
        self.lines = lines
        self.text = lines.text
        self.cursor = cursor  # where the edit that made this version ended
        self._buffer = buffer
        self._reading: tuple[Prose, str | None] | None = None

    def edited(self, version: int, changes: Sequence[types.TextDocumentContentChangeEvent]) -> "Document":
        lines, cursor = self.lines, None
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = sorted((lines.offset(change.range.start), lines.offset(change.range.end)))
                lines, cursor = lines.replaced(start, end, change.text), start + len(change.text)
            else:
                lines, cursor = Lines.of(change.text, lines.encoding), None
        return Document(self._buffer, version, lines, cursor)

    @property
    def project(self) -> Project:
        return self._buffer.workspace.project_of(self.path)

    @property
    def has_project(self) -> bool:
        """False for an unsaved text in a window without a folder, for which only the user's own settings count."""
        return bool(self.path or self._buffer.workspace.folder_uris)

    @property
    def settings(self) -> Settings:
        return self.project.settings

    @property
    def format(self) -> str:
        return (self.path and self.project.assigned_format(self.path)) or self._buffer.usual_format

    @property
    def prose(self) -> Prose:
        """Read on first use, reusing the blocks of the version that was read last. Empty if there is a `refusal`."""
        return self._read()[0]

    @property
    def refusal(self) -> str | None:
        """Why the text cannot be read, such as a limit that it is past."""
        return self._read()[1]

    def _read(self) -> tuple[Prose, str | None]:
        format = self.format
        if self._reading is None or self._reading[0].format != format:
            previous = self._buffer.last_prose
            try:
                prose = read_prose(self.text, format, previous if previous and previous.format == format else None)
                self._reading, self._buffer.last_prose = (prose, None), prose
            except LexlingError as error:
                self._reading = Prose(self.text, format, [], []), str(error)
        return self._reading

    def state(self, factory: Callable[[*Arguments], State], *arguments: *Arguments) -> State:
        """A feature's own object for this document, made once by `factory` and kept until the document closes."""
        if factory not in self._buffer.states:
            self._buffer.states[factory] = factory(*arguments)
        return cast(State, self._buffer.states[factory])

    def offset(self, position: types.Position) -> int:
        return self.lines.offset(position)

    def span(self, range: types.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(range.start), self.offset(range.end)))
        return start, end

    def position(self, offset: int) -> types.Position:
        (line,), (column,) = self.lines.positions([offset])
        return types.Position(line, column)

    def range(self, start: int, end: int) -> types.Range:
        lines, columns = self.lines.positions([start, end])
        return types.Range(*map(types.Position, lines, columns))

    def json_ranges(self, spans: Iterable[tuple[int, int]]) -> list[JsonRange]:
        """Many ranges at once, as plain JSON, which is far faster to send than lsprotocol's objects."""
        lines, columns = self.lines.positions(list(chain.from_iterable(spans)))
        points = [{"line": line, "character": column} for line, column in zip(lines, columns, strict=True)]
        return [{"start": start, "end": end} for start, end in zip(points[::2], points[1::2], strict=True)]

    def workspace_edit(self, edits: Iterable[tuple[int, int, str]]) -> types.WorkspaceEdit:
        """Replacements of spans. Where the editor allows, they name this version, so that they cannot land astray."""
        text_edits = [types.TextEdit(self.range(start, end), text) for start, end, text in edits]
        if not self.client.capability("workspace.workspace_edit.document_changes"):
            return types.WorkspaceEdit(changes={self.uri: text_edits})
        identifier = types.OptionalVersionedTextDocumentIdentifier(uri=self.uri, version=self.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(identifier, text_edits)])
