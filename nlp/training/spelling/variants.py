"""Pairs each regional spelling with the spelling of the other dialects."""

import re
from collections.abc import Iterator, Mapping

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from lexling.spelling.findings import DIALECTS, Dialect
from lexling.spelling.lexicon import EVERY_DIALECT, dialect_bit

# Spellings that alternate between dialects, in either direction.
ALTERNATIONS = [
    pair.split("/")
    for pair in """our/or is/iz ys/yz re/er red/ered ring/ering ll/l ae/e oe/e nce/nse ogue/og ogued/oged oguing/oging
    mme/m tte/t eable/able eing/ing gement/gment tt/t ss/s pp/p ould/old oult/olt ough/ow que/ck quer/cker grey/gray
    tyre/tire kerb/curb pyj/paj scep/skep inium/inum mous/mus sulph/sulf aero/air artef/artif jewellery/jewelry
    storey/story storeys/stories draught/draft gaol/jail tis/tic cos/coz ality/alty mum/mom enq/inq
    rnt/rned elt/elled ilt/illed oilt/oiled""".split()  # noqa: SIM905
]


def _respellings(word: str) -> Iterator[str]:
    for one, other in ALTERNATIONS:
        for old, new in ((one, other), (other, one)):
            for match in re.finditer(old, word) if old in word else ():
                yield word[: match.start()] + new + word[match.end() :]


def _regular_variant(word: str, dialect: Dialect, dialects: Mapping[str, int]) -> str | None:
    """The fewest alternations that give a word of the dialect, preferring one that is regional too."""
    near = set(_respellings(word))
    for spellings in (near, (far for spelling in near for far in _respellings(spelling))):
        if fitting := [s for s in spellings if dialects.get(s, 0) & dialect_bit(dialect)]:
            return min(fitting, key=lambda s: (dialects[s] & EVERY_DIALECT == EVERY_DIALECT, -len(s), s))
    return None


def find_variants(dialects: Mapping[str, int]) -> dict[str, list[str | None]]:
    """For each word that some dialect lacks, its spelling in every dialect."""
    regional = [word for word, bits in dialects.items() if bits & EVERY_DIALECT != EVERY_DIALECT]
    by_start: dict[str, list[str]] = {}
    for word in regional:
        by_start.setdefault(word[:2], []).append(word)

    def variant(word: str, dialect: Dialect) -> str | None:
        if dialects[word] & dialect_bit(dialect):
            return word
        if regular := _regular_variant(word, dialect, dialects):
            return regular
        near = extract(word, by_start[word[:2]], scorer=OSA.distance, score_cutoff=1, limit=None)
        fitting = [s for s, _, _ in near if dialects[s] & dialect_bit(dialect) and (s[-1] == "s") == (word[-1] == "s")]
        return fitting[0] if fitting else None

    return {word: [variant(word, dialect) for dialect in DIALECTS] for word in regional}
