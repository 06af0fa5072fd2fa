"""What a document's `lexling:` comments ask for."""

from bisect import bisect_left
from dataclasses import dataclass

from lexling.markup.patterns import compiled
from lexling.text.prose import Prose


@dataclass(frozen=True, slots=True)
class Directives:
    words: frozenset[str]  # as written
    ignore_file: bool
    silenced: list[tuple[int, int]]  # ranges of the source, in order and apart

    def silences(self, start: int, end: int) -> bool:
        """Whether a finding on this range of the source is to be left out."""
        number = bisect_left(self.silenced, (end, 0)) - 1
        return self.ignore_file or (number >= 0 and start < self.silenced[number][1])


def read_directives(prose: Prose) -> Directives:
    source = prose.source
    found = [
        (prose.starts[number] + directive.start, prose.starts[number] + directive.end, directive.name, directive.words)
        for number, block in enumerate(prose.blocks)
        if block.directives
        for directive in block.directives
    ]
    lines = Lines(prose)
    ranges: list[tuple[int, int]] = []
    off: int | None = None
    for start, end, name, _ in sorted(found, key=lambda directive: directive[0]):
        if name == "ignore-line":
            ranges.append((lines.start(start), lines.end(end)))
        elif name == "ignore-next-line":
            following = lines.next_start(end)
            ranges.append((following, lines.end(following)))
        elif name == "off" and off is None:
            off = start
        elif name == "on" and off is not None:
            ranges.append((off, end))
            off = None
    if off is not None:
        ranges.append((off, len(source)))
    words = frozenset(word for *_, listed in found for word in listed)
    return Directives(words, any(name == "ignore-file" for _, _, name, _ in found), _merged(ranges))


class Lines:
    """Finds the lines of a source. In a notebook, the lines of a cell count as well as those of the file."""

    def __init__(self, prose: Prose) -> None:
        self._source = prose.source
        self._notebook = prose.format == "notebook"
        self._end = r"[\r\n]|\\n|\Z" if self._notebook else r"[\r\n]|\Z"
        self._known = (0, -1)  # the last line found: many directives on one long line cost one search

    def _line(self, position: int) -> tuple[int, int]:
        start, end = self._known
        if not start <= position <= end:
            floor = end if 0 <= end < position else 0
            marks = ("\n", "\r", "\\n") if self._notebook else ("\n", "\r")
            found = [(self._source.rfind(mark, floor, position), len(mark)) for mark in marks]
            line_end = compiled(self._end).search(self._source, position)
            self._known = (
                max((at + length for at, length in found if at >= 0), default=0),
                line_end.start() if line_end else position,
            )
        return self._known

    def start(self, position: int) -> int:
        return self._line(position)[0]

    def end(self, position: int) -> int:
        return self._line(position)[1]

    def next_start(self, position: int) -> int:
        """Where the next line that is not blank begins."""
        blank = compiled(r'(?:[\s",]|\\n)*+' if self._notebook else r"\s*+").match(self._source, self.end(position))
        return blank.end() if blank else position


def _merged(ranges: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(ranges):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
