"""Pairs each regional spelling with the spelling of the other dialects."""

import re
from collections.abc import Container, Iterator, Mapping

from lexling.spelling.findings import DIALECTS, Dialect
from lexling.spelling.lexicon import EVERY_DIALECT, dialect_bit

# Spellings that alternate between dialects, in either direction.
ALTERNATIONS = [
    pair.split("/")
    for pair in """our/or is/iz ys/yz re/er red/ered ring/ering ll/l ae/e oe/e nce/nse ogue/og ogued/oged oguing/oging
    oguer/oger mme/m tte/t eable/able eably/ably eing/ing gement/gment tt/t ss/s pp/p ould/old oult/olt ough/ow que/ck
    quer/cker grey/gray tyre/tire kerb/curb pyj/paj scep/skep inium/inum mous/mus sulph/sulf aero/air artef/artif
    jewellery/jewelry storey/story storeys/stories draught/draft gaol/jail tis/tic cos/coz ality/alty alities/alties
    mum/mom enq/inq rnt/rned elt/elled ilt/illed oilt/oiled baulk/balk behov/behoov titbit/tidbit flautist/flutist
    furore/furor phoney/phony gemmo/gemo""".split()  # noqa: SIM905
]
# Each is one alternation from another word, and is no spelling of it.
UNPAIRED = ("borage", "diss", "ferity", "maters", "matts", "prized", "rego", "therap")
LONG_WORD = 8  # a shorter word is two alternations from too many unrelated ones


def _respellings(word: str) -> Iterator[str]:
    for one, other in ALTERNATIONS:
        for old, new in ((one, other), (other, one)):
            for match in re.finditer(old, word) if old in word else ():
                if {old, new}.isdisjoint(("ae", "oe")) or word[match.end() :] not in ("", "s"):  # else a plural
                    yield word[: match.start()] + new + word[match.end() :]


def _regular_variant(word: str, dialect: Dialect, dialects: Mapping[str, int]) -> str | None:
    """The fewest alternations that give a word of the dialect, preferring one that is regional too."""
    near = set(_respellings(word))
    far = (other for spelling in near for other in _respellings(spelling) if len(word) >= LONG_WORD)
    for spellings in (near, far):
        if fitting := [s for s in spellings if dialects.get(s, 0) & dialect_bit(dialect)]:
            return min(fitting, key=lambda s: (dialects[s] & EVERY_DIALECT == EVERY_DIALECT, -len(s), s))
    return None


def find_variants(dialects: Mapping[str, int], plain: Container[str]) -> dict[str, list[str | None]]:
    """For each word that some dialect lacks, its spelling in every dialect. Only `plain` words are paired."""
    pairable = {word: bits for word, bits in dialects.items() if word in plain and word not in UNPAIRED}

    def variant(word: str, dialect: Dialect) -> str | None:
        if dialects[word] & dialect_bit(dialect):
            return word
        return _regular_variant(word, dialect, pairable) if word in pairable else None

    regional = (word for word, bits in dialects.items() if bits & EVERY_DIALECT != EVERY_DIALECT)
    return {word: [variant(word, dialect) for dialect in DIALECTS] for word in regional}
