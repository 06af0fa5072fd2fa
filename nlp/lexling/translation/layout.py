"""The source around the words: wrapped lines, inline markup, quoted values and the lines under headings."""

import re
from collections import Counter
from collections.abc import Sequence

from lexling.translation.languages import Language
from lexling.translation.units import Original, Unit

# The next line may begin with indentation, or with the marks of a quotation or a comment.
_WRAP = re.compile(r" ?(?:\r\n?|\n)(?:[ \t>#/*%;!-]*[ \t])?")
_OPENING, _CLOSING = re.compile(r"!?\[|<\w|\\\w|\{"), re.compile(r"[\])}]|</|`_| <")
# Letters as HTML, JSON and LaTeX spell them.
_ESCAPED_WORD = re.compile(r"""(?:[\w'’]|&#?\w+;|\\u\w{4}|\\[`'^"~=.c] ?\\?\w|\\[`'^"~=.c]\{\\?\w\}|\{\\\W?\w+\})++""")
_APOSTROPHE = re.compile(r"(?<=\w)'(?!')")
_OPENING_QUOTE = re.compile(r'(?<![^\s(\[])"')
_TITLE = re.compile(r"""^(([!-/:-@\[-`{-~])\2+\r?\n)?([^\r\n]+)(\r?\n)(([!-/:-@\[-`{-~])\6+)(?=\r?$)""", re.MULTILINE)
SHORTEST_UNDERLINE = 4  # under a longer title


def is_markup(gap: str, before_word: bool) -> bool:
    """A wrapped line is not, unless the next begins with code or a sign, as the items of a list do."""
    return bool(gap.strip(" \xa0\u202f\u2009\u3000")) and not (before_word and _WRAP.fullmatch(gap))


def wraps_of(units: Sequence[Unit]) -> list[int]:
    """The units that begin a wrapped line."""
    return [place for place, u in enumerate(units) if not u.after_markup and ("\n" in u.gap or "\r" in u.gap)]


def is_escaped_word(written: str) -> bool:
    return bool(_ESCAPED_WORD.fullmatch(written))


def markup_gaps(units: Sequence[Unit], source: Language) -> dict[int, tuple[str, str]]:
    """By the unit that it precedes: each piece of markup, and the same for between two words, which need a space."""
    gaps, seen = {}, Counter[str]()
    for place, unit in enumerate(units):
        if unit.after_markup:
            gap, spaced = unit.gap, unit.gap
            seen[gap] += 1
            if not any(map(str.isspace, gap)) and (not source.spaced or units[place - 1].key in source.elisions):
                opens = _OPENING.match(gap) or (not _CLOSING.match(gap) and seen[gap] % 2)
                spaced = f" {gap}" if opens else f"{gap} "
            gaps[place] = gap, spaced
    return gaps


def with_safe_quotes(rendering: str, original: Original) -> str:
    """In a quoted value, such as an HTML attribute, a new straight quote would end the value."""
    (prose, offset, paragraph, _), units = original
    start = offset + paragraph.source_starts[0]
    delimiter = prose.source[start - 1 : start]
    if delimiter == "'":
        return _APOSTROPHE.sub("’", rendering)
    enclosed = delimiter == '"' and prose.format != "notebook"
    if (enclosed or prose.format == "latex") and '"' not in prose.source[units[0].start : units[-1].end]:
        return _OPENING_QUOTE.sub("“", rendering).replace('"', "”")
    return rendering


def with_titles_underlined(text: str, before: str) -> str:
    """reStructuredText wants the lines around a title to be as long as the title. `before` is the original."""
    originals = _TITLE.finditer(before)

    def lengthened(match: re.Match[str]) -> str:
        over, _, title, newline, under, mark = match.groups()
        original = next(originals, match)[3]
        was_title = len(under) >= min(len(original.rstrip()), SHORTEST_UNDERLINE)  # and not `::` under a sentence
        line = under.ljust(len(title), mark) if was_title and title != original else under
        return (over or "").replace(under, line) + title + newline + line

    return _TITLE.sub(lengthened, text)
