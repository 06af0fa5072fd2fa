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
from lexling.translation.installed import ENGLISH
from lexling.translation.strays import LANGUAGE_BITS
from lexling.translation.words import Tag
from training.translation.english import zipf_frequencies

LEAST_LISTED, LEAST_UNLISTED, CLEAR_LEAD = 2.3, 3.1, 1.0  # on Zipf's scale
COMMON_LEVEL, COMMON_SHARE = 50, math.log(1e-6)  # SCOWL's size, and a share of all English text


def _common_english(words: list[str]) -> list[bool]:
    lexicon = english_lexicon()
    ids = lexicon.ids(words)
    common = (lexicon.levels[ids] > 0) & (lexicon.levels[ids] <= COMMON_LEVEL) | (
        lexicon.frequencies[ids] > COMMON_SHARE
    )
    return list((common & (ids >= 0)).tolist())


def build_strays() -> tuple[dict[str, Array], dict[str, Any]]:
    english, languages = zipf_frequencies(ENGLISH, {}), spaced_languages()[1:]
    sightings: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for number, language in enumerate(languages, 1):
        words = language.words
        frequencies = {word: f for word, f in zipf_frequencies(language.code, {}).items() if f >= LEAST_UNLISTED}
        frequencies |= {word: words.frequency(word) for word in words.strings.tolist()}
        for word, frequency in frequencies.items():
            foreign = frequency >= max(LEAST_LISTED, english.get(word, 0) + CLEAR_LEAD)
            if foreign and len(word) > 2 and word.isalpha() and words.tags(word) & ~Tag.NAME != Tag.PERSON:
                sightings[word].append((frequency, number))
    strays = [word for word, common in zip(sightings, _common_english(list(sightings)), strict=True) if not common]
    payloads = []
    for word in strays:
        (best, first), (next_best, second), *_ = sorted([*sightings[word], (0, 0)], reverse=True)
        payloads.append(first << LANGUAGE_BITS | second * (next_best >= best - CLEAR_LEAD))
    return build_table(hash_words(strays), np.array(payloads))[0], {"codes": [each.code for each in languages]}
