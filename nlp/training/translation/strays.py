"""Build the table of words that are plainly not English, from the word lists of all installed languages."""

import math
from collections import defaultdict
from typing import Any

import numpy as np

from lexling.arrays import Array
from lexling.models.hashing import hash_words
from lexling.models.table import build_table
from lexling.spelling.lexicon import english_lexicon
from lexling.translation.detection import spaced_languages
from lexling.translation.direction import direction
from lexling.translation.installed import ENGLISH
from lexling.translation.languages import Language, language
from lexling.translation.strays import ALSO_ENGLISH, LANGUAGE_BITS
from lexling.translation.words import Tag
from training.translation.english import zipf_frequencies

LEAST_LISTED, LEAST_UNLISTED, CLEAR_LEAD = 2.3, 3.1, 1.0  # on Zipf's scale
LEAST_BORROWED, EVERYDAY = 3.5, 4.3
COMMON_LEVEL, COMMON_SHARE = 50, math.log(1e-6)  # SCOWL's size, and a share of all English text


def _common_english(words: list[str]) -> list[bool]:
    lexicon = english_lexicon()
    ids = lexicon.ids(words)
    common = (lexicon.levels[ids] > 0) & (lexicon.levels[ids] <= COMMON_LEVEL) | (
        lexicon.frequencies[ids] > COMMON_SHARE
    )
    return list((common & (ids >= 0)).tolist())


def _sightings(languages: list[Language], english: dict[str, float]) -> dict[str, list[tuple[float, int]]]:
    """Each word's frequency in the languages, numbered from 1, in which it is about as common as in English or more."""
    sightings = defaultdict(list)
    for number, source in enumerate(languages, 1):
        words = source.words
        frequencies = {word: f for word, f in zipf_frequencies(source.code, {}).items() if f >= LEAST_UNLISTED}
        frequencies |= {word: words.frequency(word) for word in words}
        for word, frequency in frequencies.items():
            foreign = frequency >= max(LEAST_LISTED, english.get(word, 0) - 0.25)
            if foreign and len(word) > 2 and word.isalpha() and words.tags(word) & ~Tag.NAME != Tag.PERSON:
                sightings[word].append((frequency, number))
    return sightings


def _means_something_else(word: str, source: Language) -> bool:
    if not source.words.tags(word) & (Tag.NOUN | Tag.VERB | Tag.ADJECTIVE | Tag.ADVERB):
        return False
    return direction(source, language(ENGLISH)).glossary.candidates((word,)).phrases[:1] not in ([], [(word,)])


def build_strays() -> tuple[dict[str, Array], dict[str, Any]]:
    english, languages = zipf_frequencies(ENGLISH, {}), spaced_languages()[1:]
    sightings, payloads = _sightings(languages, english), {}
    for word, common in zip(sightings, _common_english(list(sightings)), strict=True):
        (best, first), (next_best, second), *_ = sorted([*sightings[word], (0, 0)], reverse=True)
        if not common and best >= english.get(word, 0) + CLEAR_LEAD:
            payloads[word] = first << LANGUAGE_BITS | second * (next_best >= best - CLEAR_LEAD)
        elif best >= LEAST_BORROWED and english.get(word, 0) < EVERYDAY:
            numbers = (number for _, number in sorted(sightings[word], reverse=True))
            if first := next((n for n in numbers if _means_something_else(word, languages[n - 1])), 0):
                payloads[word] = first << LANGUAGE_BITS | ALSO_ENGLISH
    table, _ = build_table(hash_words(list(payloads)), np.array(list(payloads.values())))
    return table, {"codes": [each.code for each in languages]}
