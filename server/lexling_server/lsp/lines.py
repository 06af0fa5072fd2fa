"""A text with its line index, converting between offsets in code points and LSP positions."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from lsprotocol import types

from lexling.arrays import Ints, indices
from lexling.models.hashing import code_points

# The code points from which a character takes one more unit in each encoding.
UNIT_STEPS = {"utf-8": (0x80, 0x800, 0x10000), "utf-16": (0x10000,), "utf-32": ()}
SURROGATE = re.compile("[\ud800-\udfff]")
LF, CR = 10, 13
CHUNK = 65_536  # characters scanned at once, which bounds the memory that opening a large text takes


def _scan(text: str, start: int, end: int, encoding: str) -> tuple[list[Ints], list[Ints]]:
    """The starts of lines after the characters of a span, and its wide characters as `Lines` keeps them."""
    starts: list[Ints] = []
    wide: list[Ints] = []
    for first in range(start, end, CHUNK):
        chunk = text[first : min(first + CHUNK, end)]
        if "\n" in chunk or "\r" in chunk:
            codes = code_points(chunk + text[first + len(chunk) : first + len(chunk) + 1].ljust(1))
            starts.append(indices((codes[:-1] == LF) | ((codes[:-1] == CR) & (codes[1:] != LF))) + (first + 1))
        if not chunk.isascii() and (steps := UNIT_STEPS[encoding]):
            codes = code_points(chunk)
            wide.append(np.sort(np.concatenate([indices(codes >= step) for step in steps])) + first)
    return starts, wide


def _spliced(offsets: Ints, start: int, end: int, new: Sequence[Ints], growth: int) -> Ints:
    """Rising offsets with new ones in place of those in a span, and the later ones moved."""
    if not len(offsets) and not new:
        return offsets
    kept, moved = offsets.searchsorted(start), offsets.searchsorted(end)
    return np.concatenate([offsets[:kept], *new, offsets[moved:] + growth])


class Lines:
    """Immutable. Lines end only at LF, CRLF or CR, and an edit costs no scan of the text around it."""

    def __init__(self, text: str, encoding: str, starts: Ints, wide: Ints) -> None:
        self.text = text
        self.encoding = encoding
        self._starts = starts
        self._wide = wide  # a character's offset, once for each unit past its first

    @classmethod
    def of(cls, text: str, encoding: str) -> Self:
        return cls("", encoding, np.zeros(1, np.int64), np.zeros(0, np.int64)).replaced(0, 0, text)

    def replaced(self, start: int, end: int, inserted: str) -> Self:
        """The text after an edit. Half a surrogate pair becomes U+FFFD, which is as wide and can be encoded."""
        inserted = SURROGATE.sub("\ufffd", inserted)
        text = "".join((self.text[:start], inserted, self.text[end:])) if self.text else inserted
        growth = len(text) - len(self.text)
        before = max(start - 1, 0)  # an edit can join or split a CRLF
        new_starts, new_wide = _scan(text, before, start + len(inserted), self.encoding)
        starts = _spliced(self._starts, before + 1, end + 1, new_starts, growth)
        return type(self)(text, self.encoding, starts, _spliced(self._wide, before, end, new_wide, growth))

    def __len__(self) -> int:
        return len(self._starts)

    def line_of(self, offset: int) -> int:
        return int(self._starts.searchsorted(offset, "right")) - 1

    def line_span(self, line: int) -> tuple[int, int]:
        """A line's offsets, without its line break. A line past the last is empty, at the end of the text."""
        if line + 1 >= len(self):
            return int(self._starts[line]) if line < len(self) else len(self.text), len(self.text)
        start, following = self._starts[line : line + 2].tolist()
        return start, following - (2 if self.text.endswith("\r\n", start, following) else 1)

    @cached_property
    def _extra_units(self) -> Ints:
        """Where each of the units counted in `_wide` lies in the encoded text."""
        return self._wide + np.arange(1, len(self._wide) + 1)

    def offset(self, position: types.Position) -> int:
        """A column past the line's end means its end; one inside a character means that character's start."""
        start, end = self.line_span(position.line)
        unit = start + position.character
        if len(self._wide):
            unit += int(self._wide.searchsorted(start))
            unit -= int(self._extra_units.searchsorted(unit, "right"))
        return min(unit, end)

    def position_arrays(self, offsets: Sequence[int] | Ints) -> tuple[Ints, Ints]:
        """The line and the column of each offset."""
        points = np.asarray(offsets, np.int64)
        lines = self._starts.searchsorted(points, "right") - 1
        starts = self._starts[lines]
        return lines, points - starts + self._wide.searchsorted(points) - self._wide.searchsorted(starts)

    def positions(self, offsets: Sequence[int] | Ints) -> tuple[list[int], list[int]]:
        lines, columns = self.position_arrays(offsets)
        return lines.tolist(), columns.tolist()
