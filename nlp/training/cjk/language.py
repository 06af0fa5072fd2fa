"""Build the model that tells Japanese from simplified and from traditional Chinese, from word frequencies."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import regex

from lexling.arrays import Array
from lexling.cjk.characters import TABLE_SIZE, text_of
from lexling.models.hashing import hash_words
from training.cjk.sources import read_cedict, word_frequencies
from training.linear import build_weights

RARE = 3e-6  # added to every frequency, so that rare strings say little
LARGEST_ODDS = 6.0  # one quoted character does not outweigh a sentence
LEAST_PAIR_ODDS = 0.7
_HAN = regex.compile(r"\p{Han}+")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")


def _ngram_frequencies(words: Mapping[str, float]) -> defaultdict[str, float]:
    """Of Chinese characters and their pairs, as shares of all Chinese characters, since Japanese has fewer."""
    frequencies: defaultdict[str, float] = defaultdict(float)
    for word, frequency in words.items():
        for run in _HAN.findall(word):
            for ngram in (*run, *map(str.__add__, run, run[1:])):
                frequencies[ngram] += frequency
    total = sum(frequency for ngram, frequency in frequencies.items() if len(ngram) == 1)
    return defaultdict(float, {ngram: frequency / total for ngram, frequency in frequencies.items()})


def _traditional_words() -> dict[str, float]:
    """Each word's frequency goes to its best described traditional spelling, never to an old or Japanese variant."""
    usual = {}
    for entry in sorted(read_cedict(), key=lambda entry: sum("variant of" not in sense for sense in entry.senses)):
        usual[entry.simplified] = entry.traditional
    return {traditional: word_frequencies("zh").get(word, 0) for word, traditional in usual.items()}


def build_language_model() -> dict[str, Array]:
    languages = [
        _ngram_frequencies(words) for words in (word_frequencies("ja"), word_frequencies("zh"), _traditional_words())
    ]
    ngrams = sorted({ngram for language in languages for ngram, share in language.items() if share > RARE})
    logs = np.log([[language[ngram] + RARE for language in languages] for ngram in ngrams])
    odds = np.clip(logs[:, :1] - logs[:, 1:], -LARGEST_ODDS, LARGEST_ODDS)
    telling = np.abs(odds).max(axis=1) >= LEAST_PAIR_ODDS * np.array([len(ngram) - 1 for ngram in ngrams])
    kana = _KANA.findall(text_of(np.arange(TABLE_SIZE)))
    keys = np.concatenate([hash_words(ngrams)[telling], hash_words(kana)])
    return build_weights(keys, np.concatenate([odds[telling], np.full((len(kana), 2), LARGEST_ODDS)]), step=0.25)
