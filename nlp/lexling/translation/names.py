"""Which words of a sentence are names, and so must stay as they are."""

from collections.abc import Sequence

from lexling.text.words import Kind
from lexling.translation.direction import Direction
from lexling.translation.installed import ENGLISH
from lexling.translation.keys import HYPHEN
from lexling.translation.languages import Language
from lexling.translation.units import Unit
from lexling.translation.words import Case, Tag

TITLES = frozenset(["mr", "mrs", "ms", "dr"])
SHORTEST_COMPOUND = 9
RARE = 4.2  # on Zipf's scale


def telling_capitals(units: Sequence[Unit]) -> list[bool]:
    """Whether each unit has a capital that is due neither to its place nor to a heading's style."""
    words = [unit.shown for unit in units if unit.is_word]
    if len(words) > 3 and sum(word[0].isupper() for word in words) > 0.8 * len(words):
        return [False] * len(units)
    capitals, opening = [], True
    for unit in units:
        capitals.append(unit.is_word and unit.shown[0].isupper() and not opening)
        # A period inside a sentence ends an abbreviation.
        opening = unit.key in ('"', ":", "!", "?") or (opening and unit.kind == Kind.PUNCTUATION)
    return capitals


def is_shouted(units: Sequence[Unit]) -> bool:
    words = [unit.shown for unit in units if unit.is_word]
    return len(words) > 1 and all(word.isupper() for word in words)


def is_strange(key: str, source: Language) -> bool:
    """Whether a word is neither listed nor a form of a listed noun or adjective."""
    words = source.words
    return not words.id(key) and not any(
        len(change) <= 4 and len(other) > 3 and tags & (Tag.NOUN | Tag.ADJECTIVE)
        for other, change, tags in words.relatives(key)
    )


def may_be_noun(key: str, source: Language) -> bool:
    """Whether a capital may just mark a noun, as in German. A long unlisted word is more often a compound."""
    if not source.capitalizes_nouns:
        return False
    if source.words.id(key):
        return bool(source.words.likely_tags(key) & ~(Tag.NAME | Tag.PERSON))
    return len(key) >= SHORTEST_COMPOUND or not is_strange(key, source)


def _is_brand(unit: Unit, source: Language, shouted: bool) -> bool:
    odd_capitals = any(map(str.isupper, unit.shown[1:])) and not shouted
    return odd_capitals and not source.words.id(unit.key)


def _is_title(key: str, direction: Direction) -> bool:
    return (direction.glossary.usual(key) if direction.into_english else key) in TITLES


def sure_names(units: Sequence[Unit], direction: Direction) -> list[bool]:
    """Personal names, strange words with capitals, brands, and Latin letters in unspaced text."""
    source = direction.source
    if not source.spaced:
        return [unit.kind == Kind.WORD for unit in units]
    words, capitals, shouted = source.words, telling_capitals(units), is_shouted(units)
    if source.capitalizes_nouns:  # then a noun's capital tells nothing
        for place, unit in enumerate(units):
            surname = (
                words.tags(unit.key) & ~Tag.VERB == Tag.NOUN | Tag.NAME
                and words.tags(units[place - 1].key) & Tag.PERSON
            )
            capitals[place] = capitals[place] and bool(surname or not may_be_noun(unit.key, source))
    names, after_first_name, after_title = [], False, False
    for place, (unit, capital, next_capital) in enumerate(zip(units, capitals, [*capitals[1:], False], strict=True)):
        first_name = name = False
        if unit.is_word and unit.shown[0].isupper():
            given = bool(words.tags(unit.key) & Tag.PERSON)
            strange = (capital or next_capital) and is_strange(unit.key, source) and not may_be_noun(unit.key, source)
            first_name = (
                strange
                or (given and next_capital)
                or (after_first_name and capital)
                or (after_title and not _is_title(unit.key, direction))
            )
            # English seldom gives a rare word a capital for any other reason.
            rare = source.code == ENGLISH and words.frequency(unit.key) < RARE and not next_capital
            name = first_name or ((given or rare) and capital and words.case(unit.key) == Case.LOWER)
        names.append(name or (unit.is_word and _is_brand(unit, source, shouted)))
        may_be_title = unit.is_word and any(other.shown[:1].isupper() for other in units[place + 1 : place + 3])
        after_title = (after_title and unit.key == ".") or (may_be_title and _is_title(unit.key, direction))
        after_first_name = first_name or (after_first_name and unit.key == HYPHEN)
    for place in range(1, len(units) - 1):
        names[place] |= units[place].key == HYPHEN and names[place - 1] and names[place + 1]
    return names
