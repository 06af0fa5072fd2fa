"""What passes through translation in one piece: figures with their signs, code, placeholders and names of links."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from lexling.text.prose import Paragraph, Prose
from lexling.text.words import NUMBER_KEY, PLACEHOLDER, Kind
from lexling.translation.figures import month_key
from lexling.translation.keys import DASH, HYPHEN, LITERALS, is_word
from lexling.translation.units import Unit

# A message's {field}, and the a) of a list.
_FIELD = re.compile(r"\{[^\s{}]{0,60}\}|^[a-z](?=\))")
# What follows the text of a link that finds its target by that text.
_LABEL_END = re.compile(r"\](?:\[\]|(?![(\[]))|`?_(?!\w)")
_DEFINITION = re.compile(r"\[([^\[\]]{1,200})\]:")
_REFERENCE = re.compile(r"(?<=[`<])[^`<]{1,200}?(?=`_|_>`_)|(?<![\w-])[^\W_][\w-]{0,200}?(?=_(?!\w))")


def field_places(text: str) -> set[int]:
    """The offsets in a text of what looks like words and is not."""
    return {place for match in _FIELD.finditer(text) for place in range(*match.span())}


def _is_sign(unit: Unit) -> bool:
    return (
        len(unit.key) == 1
        and unit.key != PLACEHOLDER
        and (unit.key in "%‰" or unicodedata.category(unit.key)[0] == "S")
    )


def _belongs(before: Unit, unit: Unit, after: Unit | None) -> bool:
    """Whether a unit is part of the figure or code before it, as in 5 %, $5, 10-20 and 10 000."""
    if before.key not in LITERALS:
        currency = before.shown.isupper() and len(before.shown) <= 2 and unit.key == "$"
        return not unit.gap and (currency or (_is_sign(before) and unit.key in LITERALS))
    if unit.kind == Kind.CJK:
        return before.key == NUMBER_KEY and all(unicodedata.numeric(letter, 0) >= 100 for letter in unit.key)
    if unit.key in LITERALS:
        return not unit.gap or before.key == unit.key == NUMBER_KEY
    joins = unit.key in "-–/" and not unit.gap and after is not None and after.key in LITERALS and not after.gap
    return joins or (_is_sign(unit) and (not unit.gap or unit.key == "%"))


def _as_label(text: str) -> str:
    return " ".join(text.lower().split())


@lru_cache(2)
def _labels(pattern: re.Pattern[str], source: str) -> frozenset[str]:
    return frozenset(map(_as_label, pattern.findall(source)))


def is_linked_title(paragraph: Paragraph, prose: Prose) -> bool:
    """In reStructuredText a link can find a section by its title, so neither is translated."""
    is_title = prose.format == "rst" and paragraph.kind == "heading"
    return is_title and _as_label(paragraph.text) in _labels(_REFERENCE, prose.source)


def _with_whole_labels(units: list[Unit], prose: Prose) -> Iterator[Unit]:
    """In translation, the text of a link such as `[la casa]` would no longer find its definition."""
    edges = [place for place, unit in enumerate(units) if unit.after_markup]
    for start, end in pairwise([0, *edges, len(units)]):
        mark = match[0] if (match := _LABEL_END.match(prose.source, units[end - 1].end)) else ""
        first = end - 1 if mark == "_" else start
        label = _as_label(prose.source[units[first].start : units[end - 1].end]) if mark else ""
        if mark and (prose.format == "rst" if "_" in mark else label in _labels(_DEFINITION, prose.source)):
            units[first].end, units[first].key = units[end - 1].end, PLACEHOLDER
            yield from units[start : first + 1]
        else:
            yield from units[start:end]


def with_literals_joined(units: list[Unit], prose: Prose) -> list[Unit]:
    joined: list[Unit] = []
    units, source = list(_with_whole_labels(units, prose)), prose.source
    for unit, after in zip(units, [*units[1:], None], strict=True):
        if unit.key == HYPHEN and (unit.gap or not joined or after is None or after.gap):
            unit.key = DASH
        if not joined or unit.after_markup:
            joined.append(unit)
        elif month := (last := joined[-1]).key == NUMBER_KEY and month_key(source[last.start : last.end], unit.key):
            last.end, last.key, last.kind = unit.end, month, unit.kind
        elif _belongs(last, unit, after):
            last.end = unit.end
            last.key = next((key for key in (last.key, unit.key) if key in LITERALS), NUMBER_KEY)  # R$ is a figure
        else:
            joined.append(unit)
    for unit in joined:
        unit.text, unit.is_word = source[unit.start : unit.end], is_word(unit.key)
    return joined
