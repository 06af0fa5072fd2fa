"""Turns a source text into prose. After an edit, only the blocks near it are read again."""

from bisect import bisect_left, bisect_right
from importlib import import_module

from lexling.errors import LexlingError
from lexling.markup.formats import FORMATS
from lexling.markup.limits import check_size
from lexling.markup.scanner import Scanner, with_plain_line_ends
from lexling.text.prose import Block, Prose

LOOKAHEAD_BLOCKS = 4  # a block may depend on the three lines after it


def read_prose(source: str, format: str, previous: Prose | None = None) -> Prose:
    """The result is the same with or without `previous`, an earlier version of the document."""
    check_size(len(source))
    if previous is None or previous.format != format:
        previous = Prose("", format, [], [])
    if previous.source == source and source:
        return previous
    scanner = _scanner_class(format)(with_plain_line_ends(source), format)
    reusable = _Reusable(previous, source)
    blocks: list[Block] = []
    starts: list[int] = []
    position = 0
    while position < len(source):
        if not reusable.extend(position, blocks, starts):
            blocks.append(scanner.block(position, source))
            starts.append(position)
        position = starts[-1] + len(blocks[-1].source)
    scanner.settle(blocks)
    return Prose(source, format, blocks, starts)


def _scanner_class(format: str) -> type[Scanner]:
    if format not in FORMATS:
        raise LexlingError(f"unknown format {format!r}")
    module, name = FORMATS[format].scanner.split(".")
    scanner: type[Scanner] = getattr(import_module(f"lexling.markup.{module}"), name)
    return scanner


class _Reusable:
    """The blocks of the previous version that an edit cannot have changed."""

    def __init__(self, previous: Prose, source: str) -> None:
        self._previous = previous
        old = previous.source
        head = _shared_length(old, source, min(len(old), len(source)), backwards=False)
        tail = _shared_length(old, source, min(len(old), len(source)) - head, backwards=True)
        self._shift = len(source) - len(old)
        # Front matter and the like are known by their place, so the first blocks are not moved, nor others made first.
        self._tail_start = max(len(source) - tail + 1, 2, 2 + self._shift)
        before = max(bisect_right(previous.starts, head - 1) - 1 - LOOKAHEAD_BLOCKS, 0)
        self._stops = [*(number for number, block in enumerate(previous.blocks[:before]) if block.unclosed), before]

    def extend(self, position: int, blocks: list[Block], starts: list[int]) -> bool:
        """Add the run of old blocks that begins at a position in the new source, if there is one."""
        old_starts = self._previous.starts
        shift = self._shift if position >= self._tail_start else 0
        first = bisect_left(old_starts, position - shift)
        if first == len(old_starts) or old_starts[first] != position - shift:
            return False
        if position >= self._tail_start:
            last = len(old_starts)
        else:
            last = self._stops[bisect_left(self._stops, min(first, self._stops[-1]))]
        blocks += self._previous.blocks[first:last]
        starts += [start + shift for start in old_starts[first:last]] if shift else old_starts[first:last]
        return first < last


def _shared_length(old: str, new: str, most: int, backwards: bool) -> int:
    """How many characters two texts share at one end."""
    length, step = 0, 16384
    while step:
        stop = length + step
        if stop <= most and (
            old[len(old) - stop : len(old) - length] == new[len(new) - stop : len(new) - length]
            if backwards
            else old[length:stop] == new[length:stop]
        ):
            length = stop
        else:
            step //= 2
    return length
