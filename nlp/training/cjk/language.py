"""Build the model that tells Chinese from Japanese, from word frequencies."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np
import regex

from lexling.arrays import Array
from lexling.models.hashing import hash_words
from lexling.text.words import CJK_LETTERS
from training.cjk.sources import read_cedict, word_frequencies
from training.linear import build_weights

RARE = 2e-6  # added to both frequencies, so that rare strings say little
LARGEST_ODDS = 6.0  # one quoted character does not outweigh a sentence
_LETTERS = regex.compile(f"[{CJK_LETTERS}]+")
_HALF_WIDTH_KANA = [chr(code) for code in range(0xFF66, 0xFFA0)]


def _ngram_frequencies(words: Iterable[tuple[str, float]]) -> Counter[str]:
    frequencies = Counter[str]()
    for word, frequency in words:
        if frequency > RARE / 20 and _LETTERS.fullmatch(word):
            for ngram in (*word, *map(str.__add__, word, word[1:])):
                frequencies[ngram] += frequency  # type: ignore[assignment]
    return frequencies


def build_language_model() -> dict[str, Array]:
    japanese = _ngram_frequencies(word_frequencies("ja").items())
    words = word_frequencies("zh")
    traditional = {entry.traditional: words.get(entry.simplified, 0) for entry in read_cedict()}
    # Japanese shares many characters with traditional Chinese, which is less written than simplified.
    chinese = _ngram_frequencies(words.items()) | _ngram_frequencies((w, f / 3) for w, f in traditional.items())
    odds = {ngram: math.log((japanese[ngram] + RARE) / (chinese[ngram] + RARE)) for ngram in japanese | chinese}
    for pair in [ngram for ngram in odds if len(ngram) == 2]:
        if max(abs(odds[letter]) for letter in pair) > LARGEST_ODDS - 1 or abs(odds[pair]) < 0.7:
            del odds[pair]
    odds |= dict.fromkeys(_HALF_WIDTH_KANA, LARGEST_ODDS)
    weights = np.clip(list(odds.values()), -LARGEST_ODDS, LARGEST_ODDS)
    return build_weights(hash_words(list(odds)), weights[:, None], step=0.25)
