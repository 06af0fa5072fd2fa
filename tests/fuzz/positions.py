"""The server's line index and the command line's, against counting from the start of the text."""

import re
from unittest import mock

from lsprotocol.types import Position

from fuzz.choices import pieces
from lexling.project import lines as command_line
from lexling_server.lsp import lines as server

_PIECES = pieces("a bc· ¶ \r \r¶ é 語 😀 \u2028 \x85 \f \x0b \x1c \ud83d \ude00 \ufeff \0")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def line_spans(text):
    """Each line, without its end."""
    breaks = list(re.finditer(r"\r\n|\r|\n", text))
    return list(zip([0, *(it.end() for it in breaks)], [*(it.start() for it in breaks), len(text)], strict=True))


def _units(text, encoding):
    codec, size = _CODECS[encoding]
    return len(text.encode(codec)) // size


def check_server_lines(choices):
    encoding, text = choices.pick(list(_CODECS)), ""
    with mock.patch.object(server, "CHUNK", choices.below(8) + 1):
        lines = server.Lines.of(text, encoding)
        for _ in range(6):
            (start, end), inserted = choices.span(text, 6), choices.text(_PIECES, 8)
            lines = lines.replaced(start, end, inserted)
            text = text[:start] + re.sub("[\ud800-\udfff]", "\ufffd", inserted) + text[end:]
            assert lines.text == text
    spans = line_spans(text)
    assert [lines.line_span(line) for line in range(len(lines))] == spans
    assert lines.offset(Position(len(spans), choices.below(9))) == len(text)
    for line, (start, end) in enumerate(spans):
        offsets = range(start, end + 1)
        columns = [_units(text[start:offset], encoding) for offset in offsets]
        assert lines.positions(list(offsets)) == ([line] * len(columns), columns)
        assert {lines.line_of(offset) for offset in offsets} == {line}
        for column in range(columns[-1] + 3):  # inside a character, and past the line's end
            assert lines.offset(Position(line, column)) == start + sum(each <= column for each in columns) - 1


def check_command_line_lines(choices):
    text = choices.text(_PIECES, 30)
    lines, spans = command_line.Lines(text), line_spans(text)
    following = [*(start for start, _ in spans[1:]), len(text)]
    for line, (start, end) in enumerate(spans, 1):
        assert lines.span(line) == (start, following[line - 1])
        assert all(lines.position(offset) == (line, offset - start + 1) for offset in range(start, end + 1))
    assert lines.span(len(spans) + 1) == (len(text), len(text))
