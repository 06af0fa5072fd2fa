import random
import re

import pytest
from lsprotocol.types import Position

from editor_session import CODECS
from lexling_server.lsp.lines import Lines

PIECES = ["a", "bc ", "\n", "\r", "\r\n", "é", "語", "😀", "\u2028", "\x85", "\f", "\ud83d"]


def position_by_counting(text, offset, encoding):
    starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))]
    line = max(number for number, start in enumerate(starts) if start <= offset)
    codec, size = CODECS[encoding]
    return line, len(text[starts[line] : offset].encode(codec)) // size


@pytest.mark.parametrize("encoding", CODECS)
def test_positions_stay_right_through_any_edits(encoding, monkeypatch):
    monkeypatch.setattr("lexling_server.lsp.lines.CHUNK", 5)
    chance = random.Random(encoding)
    lines, text = Lines.of("", encoding), ""
    for _ in range(300):
        start, end = sorted(chance.randint(0, len(text)) for _ in range(2))
        inserted = "".join(chance.choices(PIECES, k=chance.randint(0, 8)))
        lines, text = (
            lines.replaced(start, end, inserted),
            text[:start] + inserted.replace("\ud83d", "\ufffd") + text[end:],
        )
        assert lines.text == text
        offsets = [offset for offset in range(len(text) + 1) if text[max(offset - 1, 0) : offset + 1] != "\r\n"]
        expected = [position_by_counting(text, offset, encoding) for offset in offsets]
        assert list(zip(*lines.positions(offsets), strict=True)) == expected
        assert [lines.offset(Position(*position)) for position in expected] == offsets


def test_positions_past_an_end_mean_that_end():
    lines = Lines.of("a😀\r\nb", "utf-16")
    assert [lines.offset(Position(*position)) for position in [(0, 99), (1, 99), (2, 0), (99, 99)]] == [2, 5, 5, 5]


def test_a_column_inside_a_character_means_its_start():
    assert Lines.of("a😀b", "utf-16").offset(Position(0, 2)) == 1
    assert [Lines.of("a語b", "utf-8").offset(Position(0, column)) for column in range(6)] == [0, 1, 1, 1, 2, 3]
