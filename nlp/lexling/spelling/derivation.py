"""Productive word formation: ways in which a word that no list holds can still be regular English."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexling.spelling.lexicon import Lexicon

PREFIXES = frozenset(
    """a anti auto bi bio co counter cross cyber de dis e eco extra geo hyper in infra inter intra macro mega meta micro
    mid mini mis mono multi nano neo non out over para poly post pre pro proto pseudo quasi re self semi sub super trans
    tri ultra un under uni up""".split()  # noqa: SIM905
)
_WEAK_PREFIXES = frozenset(["a", "bi", "dis", "e", "in", "pro", "tri", "uni", "up"])
_INFLECTIONS = ("s", "es", "ed", "ing")
_SUFFIXES = (
    *("able", "ably", "ability", "al", "ally", "ation", "ations", "er", "ers", "ful", "hood", "ian", "ic", "ify"),
    *("ified", "ification", "ise", "ised", "isation", "ish", "ism", "ist", "ity", "ive", "ize", "ized", "izes"),
    *("izer", "izing", "izable", "ization", "less", "like", "ly", "ment", "ness", "or", "ors", "ship", "wise", "y"),
)
_ENDINGS = frozenset(_INFLECTIONS + _SUFFIXES)
_LONGEST_AFFIX = max(map(len, PREFIXES | _ENDINGS))
_SIBILANT = re.compile(r"(?:[sxz]|[cs]h)$")
_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
NO_BASE = -20.0


class Derivations(NamedTuple):
    """The log frequency of the commonest base that yields a word in each way, or NO_BASE."""

    prefixed: float
    weakly_prefixed: float
    inflected: float
    suffixed: float
    prefixed_and_suffixed: float

    def is_regular(self) -> bool:
        """A weak prefix is too often a stray letter to count."""
        return max(self.prefixed, self.inflected, self.suffixed, self.prefixed_and_suffixed) > NO_BASE


def suffix_bases(word: str, suffix: str) -> Iterator[str]:
    """The words that give this one when the suffix is added by the spelling rules."""
    stem = word.removesuffix(suffix)
    if suffix == "s":
        if not _SIBILANT.search(stem) and not (stem[-1] == "y" and stem[-2] not in "aeiou"):
            yield stem
    elif stem[-1] == "i" and suffix[0] != "i":
        yield stem[:-1] + "y"
    elif suffix == "es":
        if _SIBILANT.search(stem):
            yield stem
    elif suffix[0] not in "aeiouy":
        yield stem
    else:
        yield stem + "e"
        if stem[-1] == stem[-2] and _SHORT_SYLLABLE.fullmatch(stem[:-1]):
            yield stem[:-1]
        if stem[-1] != "e" and not _SHORT_SYLLABLE.fullmatch(stem):
            yield stem


def _bases(word: str) -> Iterator[tuple[int, str]]:
    """Each possible base, after the number of its field in `Derivations`."""
    rests = [
        (word[:cut], word[cut:]) for cut in range(1, min(len(word) - 2, _LONGEST_AFFIX + 1)) if word[:cut] in PREFIXES
    ]
    for prefix, rest in rests:
        yield int(prefix in _WEAK_PREFIXES), rest
    for cut in range(max(3, len(word) - _LONGEST_AFFIX), len(word)):
        if (suffix := word[cut:]) in _ENDINGS:
            yield from ((2 if suffix in _INFLECTIONS else 3, base) for base in suffix_bases(word, suffix))
            for prefix, rest in rests:
                if prefix not in _WEAK_PREFIXES and len(rest) - len(suffix) > 2:
                    yield from ((4, base) for base in suffix_bases(rest, suffix))


def derivations(words: Sequence[str], lexicon: Lexicon) -> list[Derivations]:
    best = [[NO_BASE] * len(Derivations._fields) for _ in words]
    if found := [(row, way, base) for row, word in zip(best, words, strict=True) for way, base in _bases(word)]:
        for (row, way, _), entry in zip(found, lexicon.words.ids([base for *_, base in found]).tolist(), strict=True):
            if entry >= 0:
                row[way] = max(row[way], lexicon.frequency(entry))
    return [Derivations(*row) for row in best]
