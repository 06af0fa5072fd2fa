"""Everything known about one language before its table is built: aligned text, dictionary and frequencies."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexling.arrays import Floats, Ints
from lexling.translation.keys import unaccented
from lexling.translation.words import WordList
from training.translation.alignment import align
from training.translation.dictionaries import Dictionary, read_dictionary
from training.translation.english import zipf_frequencies
from training.translation.parallel import Side, read_parallel, read_side

STEM_LETTERS = 6
COMMON = 3.0  # on Zipf's scale
OWN_CLASS_USES = 40  # a word with more uses is aligned as itself, and any other as its stem


@dataclass(frozen=True)
class AlignedLanguage:
    foreign: Side
    english: Side
    weights: Floats
    links: Ints
    dictionary: Dictionary
    frequencies: dict[str, float]


def _links(foreign: Side, english: Side, dictionary: Dictionary, english_words: WordList) -> Ints:
    """Align stems, which are seen more often than words. Equal stems and dictionary pairs are hints."""
    numbers = {"": 0}

    def number(stem: str) -> int:
        return numbers.setdefault(stem, len(numbers))

    def foreign_stem(word: str) -> str:
        return unaccented(dictionary.lemmas.get(word, [word])[0])[:STEM_LETTERS]

    def english_stem(word: str) -> str:
        lemmas = english_words.lemmas(word)
        return (lemmas[0] if lemmas and not english_words.tags(word) else word)[:STEM_LETTERS]

    sides, classes = [], []
    for side, stem in ((foreign, foreign_stem), (english, english_stem)):
        own = {key: number(key if uses > OWN_CLASS_USES else stem(key)) for key, uses in side.counts().items()}
        sides.append((np.array(list(own.values()), np.int32)[side.ids], side.bounds))
        classes.append(own)
    hints = [
        (classes[0].get(phrase[0]) or numbers.get(foreign_stem(phrase[0]), 0), classes[1][word])
        for phrase, gloss in dictionary.pairs
        for word in gloss
        if len(phrase) == 1 and word in classes[1] and (len(gloss) == 1 or english_words.frequency(word) < 5.5)
    ]
    return align(sides[0], sides[1], np.array(hints, np.int64).reshape(-1, 2).T)


def align_language(folder: Path, language: str, english_words: WordList) -> AlignedLanguage:
    foreign_text, english_text, weights = read_parallel(folder, language)
    foreign, english = read_side(foreign_text, language), read_side(english_text, "en")
    frequencies = zipf_frequencies(language, foreign.counts())
    dictionary = read_dictionary(folder, language, foreign.habits["elisions"])
    if not foreign.spaced:
        dictionary.add_cjk_senses(
            sorted({*foreign.keys, *(word for word in frequencies if frequencies[word] > COMMON)})
        )
    known = {*foreign.keys, *dictionary.tags, *(word for phrase, _ in dictionary.pairs for word in phrase)}
    frequencies = {word: frequencies.get(word) or frequencies.get(word.casefold(), 0) for word in known}
    links = _links(foreign, english, dictionary, english_words)
    dictionary.lemmas = {word: dictionary.lemmas[word] for word in known & dictionary.lemmas.keys()}
    return AlignedLanguage(foreign, english, weights, links, dictionary, frequencies)
