"""What the segmenter is told about each dictionary word, packed into sixteen bits."""

import math
from collections import defaultdict
from collections.abc import Iterator

from lexling.cjk.characters import Characters
from lexling.cjk.conjugation import stems
from training.cjk.sources import JapaneseEntry, read_cedict, read_edict, read_jieba, word_frequencies

# Where each fact lies. USAGE says how the treebank cuts the word, and is added by the trainer.
USAGE, FREQUENCY, LISTING, PART, COUNT = 0x0007, 0x0038, 0x00C0, 0x0F00, 0x7000
LEAST_JIEBA_COUNT, LEAST_FREQUENCY = 4, 5e-8

_CHINESE_PARTS = ["nr nrfg", "nrt", "ns", "nt nz", "n ng", "v vg vd", "vn an", "a ad ag b z", "d", "i", "l", "m q mq"]
_CHINESE_PARTS += ["r", "t f s", "j"]
_JAPANESE_PARTS = ["n n-t n-adv", "vs", "exp", "adv adv-to", "adj-na adj-no adj-t adj-f", "suf n-suf ctr"]
_JAPANESE_PARTS += ["pref n-pref", "prt conj aux aux-v aux-adj cop", "pn adj-pn int", "num"]
_VERB, _VERB_STEM, _ADJECTIVE, _ADJECTIVE_STEM, _READING = range(11, 16)


def _pack(mask: int, value: float) -> int:
    lowest = mask & -mask
    return min(int(value), mask // lowest) * lowest


def _frequency_facts(language: str, characters: Characters) -> defaultdict[str, int]:
    frequencies: defaultdict[str, float] = defaultdict(float)
    for word, frequency in word_frequencies(language).items():
        frequencies[characters.fold(word)] += frequency
    common = {word: f for word, f in frequencies.items() if f >= LEAST_FREQUENCY}
    return defaultdict(int, {w: _pack(FREQUENCY, 1 + math.log(f / LEAST_FREQUENCY, 4)) for w, f in common.items()})


def _numbered(groups: list[str]) -> dict[str, int]:
    return {part: number for number, group in enumerate(groups, 1) for part in group.split()}


def chinese_facts(characters: Characters) -> dict[str, int]:
    facts, parts = _frequency_facts("zh", characters), _numbered(_CHINESE_PARTS)
    listings: dict[str, int] = {}
    for entry in read_cedict():
        word, capitals = characters.fold(entry.simplified), sum(s[0].isupper() for s in entry.syllables)
        listing = 1 + min(capitals, 2)  # a common word, a name, or a name of several words
        listings[word] = min(listing, listings.get(word, listing))
    for word, listing in listings.items():
        facts[word] |= _pack(LISTING, listing)
    for word, (count, part) in sorted(read_jieba().items(), key=lambda item: -item[1][0]):
        word = characters.fold(word)
        if (count >= LEAST_JIEBA_COUNT or word in facts) and not facts[word] & COUNT:
            facts[word] |= _pack(COUNT, 1 + math.log(max(count / 2, 1), 4)) | _pack(PART, parts.get(part, 0))
    return facts


def _japanese_forms(word: str, entry: JapaneseEntry, parts: dict[str, int]) -> Iterator[tuple[str, int]]:
    """The word and its stems, as the treebank cuts them from their endings, each with its part of speech."""
    first = entry.senses[0].parts or ["n"]
    if entry.conjugation:
        whole, stem = (_ADJECTIVE, _ADJECTIVE_STEM) if entry.conjugation == "adj-i" else (_VERB, _VERB_STEM)
        yield word, whole
        yield from ((form, stem) for form in stems(word, entry.conjugation)[: 5 if entry.common else 2])
    else:
        yield word, parts.get("vs" if "vs" in first else first[0], 1)


def japanese_facts(characters: Characters) -> dict[str, int]:
    facts, parts = _frequency_facts("ja", characters), _numbered(_JAPANESE_PARTS)
    for entry in sorted(read_edict(), key=lambda entry: not entry.common):
        forms = list(_japanese_forms(entry.word, entry, parts))
        if entry.common or "uk" in entry.senses[0].notes:
            spoken = _japanese_forms(entry.reading, entry, parts)
            forms += [(form, part if "uk" in entry.senses[0].notes else _READING) for form, part in spoken]
        for form, part in forms:
            form = characters.fold(form)
            if (entry.common or len(form) <= 4 or form in facts) and not facts[form] & LISTING:
                facts[form] |= _pack(LISTING, 1 + entry.common) | _pack(PART, part)
    return facts
