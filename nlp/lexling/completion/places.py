"""Where the cursor stands, and whether a word may be offered there at all."""

from bisect import bisect_right
from dataclasses import dataclass

import regex

from lexling.completion.passages import LONGEST_WORD
from lexling.markup.reader import read_prose
from lexling.text.prose import Prose
from lexling.text.words import CJK_LETTERS, PLACEHOLDER

BEFORE, AFTER = 4000, 1000  # characters of the cursor's paragraph that are read
OPEN_MARKUP = 100  # characters after which an opener is taken for a stray
STAND_IN = "x"

_TYPED = regex.compile(r"(?r)\p{L}[\p{L}\p{M}\p{N}_'’]*\Z")
# What may touch a word's start: white space or a dash, then opening marks or the parts of a compound.
_OPEN_GROUND = regex.compile(
    rf"(?r)(?:\A|[\s—–…，。、：；！？）」』》{CJK_LETTERS}\u3099\u309a]|\w--)[(\[\"'“‘„«¿¡*_（「『《]*"
    rf"(?:[\p{{L}}\p{{M}}\p{{N}}{PLACEHOLDER}]+-)*\Z"
)
_ADDRESS_GOES_ON = regex.compile(r"[A-Za-z0-9_\-]*+(?:://|[.@/\\=][A-Za-z0-9]|\(\))")
# Markup that is still open is plain text to a reader, yet the writer is inside it.
_OPEN_MARKUP = regex.compile(
    r"(?:(?<![\w\\])\$(?![\s\d{(.,;)]|[A-Za-z_]{2})[^$]*"  # maths, but not a price or $HOME
    r"|\\[(\[](?:(?!\\[)\]]).)*|</?[a-z][^<>]*)\Z"
)


@dataclass(frozen=True)
class Place:
    """`typed` is the start of a word, which begins at `start` in the source. The texts are the paragraph's."""

    prose: Prose
    block: int
    paragraph: int
    start: int
    before: str
    typed: str
    after: str


def _is_open_markup(before: str) -> bool:
    end = before[-OPEN_MARKUP:]
    return ("`" in end and before.count("`") % 2 == 1) or bool(_OPEN_MARKUP.search(end))


def find_place(prose: Prose, offset: int) -> Place | None:
    """None in code, maths, addresses and markup."""
    match = _TYPED.search(prose.source[max(offset - LONGEST_WORD, 0) : offset])
    typed = match[0] if match else ""
    start, written = offset - len(typed), typed or STAND_IN
    if not typed:  # white space belongs to no paragraph, so ask the reader what a letter here would be
        prose = read_prose(prose.source[:offset] + STAND_IN + prose.source[offset:], prose.format, prose)
    if (located := prose.locate(start + len(written) - 1)) is None:
        return None
    _, paragraph, last = located
    first, text = last + 1 - len(written), paragraph.text
    # The cut moves in jumps, so that most keystrokes leave the earlier words as they were.
    before, after = text[max(first - BEFORE, 0) // BEFORE * BEFORE : max(first, 0)], text[last + 1 : last + AFTER]
    if text[first : last + 1] != written or not _OPEN_GROUND.search(before[-2 * LONGEST_WORD :]):
        return None
    if _is_open_markup(before) or _ADDRESS_GOES_ON.match(after):
        return None
    block = bisect_right(prose.starts, start + len(written) - 1) - 1
    number = [other is paragraph for other in prose.blocks[block].paragraphs].index(True)
    return Place(prose, block, number, start, before, typed, after)
