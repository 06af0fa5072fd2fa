"""Passages: the paragraphs of a document as a reader would quote them, none of them very long."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from lexling.project.lines import Lines
from lexling.syntax.quoting import written
from lexling.text.outline import cuts
from lexling.text.prose import Paragraph, Prose

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f\ud800-\udfff]")


class Passage(NamedTuple):
    text: str
    line: int  # from 1
    level: int  # of a heading; 0 for anything else


def readable(prose: Prose, offset: int, paragraph: Paragraph, start: int = 0, end: int | None = None) -> str:
    """Part of a paragraph on one line, with its inline code put back: people search for that too."""
    line = " ".join(written(prose.source, offset, paragraph, start, end, gap="…").split())
    return line if line.isprintable() else _UNPRINTABLE.sub("\ufffd", line)


def passages_of(prose: Prose) -> list[Passage]:
    lines, passages = Lines(prose.source), []
    for offset, paragraph in prose.paragraphs():
        level = max(paragraph.level, 1) if paragraph.kind == "heading" else 0
        for start, end in cuts(paragraph.text):
            if (text := readable(prose, offset, paragraph, start, end)).strip("… "):
                line, _ = lines.position(offset + paragraph.source_span(start, start + 1)[0])
                passages.append(Passage(text, line, level))
    return passages


def excerpt(text: str, matches: Sequence[tuple[int, int]], size: int) -> list[tuple[str, bool]]:
    """About `size` characters where the matches are densest, as parts, each with whether it is a match."""
    starts = [start for start, _ in matches]
    densest = max(range(len(starts)), key=lambda n: bisect_left(starts, starts[n] + size // 2) - n, default=None)
    first = 0 if densest is None else min(starts[densest] - size // 4, len(text) - size)
    first = 0 if first <= 0 else text.find(" ", first, first + size // 8) + 1 or first
    last = first + size
    last = len(text) if last >= len(text) else max(text.rfind(" ", first, last), last - size // 8)
    parts, place = [("…" if first else "", False)], first
    for start, end in matches:
        if place <= start and end <= last:
            parts += [(text[place:start], False), (text[start:end], True)]
            place = end
    return [*parts, (text[place:last] + ("…" if last < len(text) else ""), False)]


def shortened(text: str, size: int, matches: Sequence[tuple[int, int]] = ()) -> str:
    return "".join(part for part, _ in excerpt(text, matches, size))
