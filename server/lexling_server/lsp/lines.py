"""A text with its line index, converting between offsets in code points and LSP positions."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from lsprotocol import types

from lexling.arrays import Array, Ints

# The code points from which a character takes one more unit in each encoding.
UNIT_STEPS = {"utf-8": (0x80, 0x800, 0x10000), "utf-16": (0x10000,), "utf-32": ()}
SURROGATE = re.compile("[\ud800-\udfff]")
LF, CR = 10, 13


def _code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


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
        text = "".join((self.text[:start], inserted, self.text[end:]))
        growth = len(text) - len(self.text)

        # One character of context on each side, because an edit can join or split a CRLF.
        before = max(start - 1, 0)
        after = start + len(inserted)
        window = _code_points(text[before:after] + (text[after : after + 1] or " "))
        breaks = (window[:-1] == LF) | ((window[:-1] == CR) & (window[1:] != LF))
        kept, moved = self._starts.searchsorted((before + 1, end + 1))
        starts = (self._starts[:kept], np.flatnonzero(breaks) + (before + 1), self._starts[moved:] + growth)

        codes = window[start - before : -1]
        extra = [np.flatnonzero(codes >= step) + start for step in UNIT_STEPS[self.encoding]]
        kept, moved = self._wide.searchsorted((start, end))
        added = np.sort(np.concatenate([self._wide[:0], *extra]))
        wide = (self._wide[:kept], added, self._wide[moved:] + growth)
        return type(self)(text, self.encoding, np.concatenate(starts), np.concatenate(wide))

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
        unit = start + int(self._wide.searchsorted(start)) + position.character
        return min(unit - int(self._extra_units.searchsorted(unit, "right")), end)

    def positions(self, offsets: Sequence[int] | Ints) -> tuple[list[int], list[int]]:
        """The line and the column of each offset."""
        points = np.asarray(offsets, np.int64)
        lines = self._starts.searchsorted(points, "right") - 1
        starts = self._starts[lines]
        columns = points - starts + self._wide.searchsorted(points) - self._wide.searchsorted(starts)
        return lines.tolist(), columns.tolist()
