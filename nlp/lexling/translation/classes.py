"""A trigram model of English parts of speech. It orders words that the n-gram models have never seen together."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from lexling.arrays import Floats, Ints
from lexling.models.store import Model, load_model
from lexling.text.words import PLACEHOLDER
from lexling.translation.installed import ENGLISH
from lexling.translation.keys import QUESTION, is_word
from lexling.translation.languages import language
from lexling.translation.words import WordList

ANY, EDGE, NAME, MARK = range(4)  # the first classes: no context, a paragraph's edge, and what is not listed
SCORE_STEP = 1 / 4


def classes_of(words: Sequence[str], english: WordList, listed: Ints) -> Ints:
    """`listed` has a class for each word of the list. The empty string stands for an edge."""
    others = [
        EDGE if word in ("", QUESTION) else NAME if is_word(word) or word == PLACEHOLDER else MARK for word in words
    ]
    ids = np.fromiter(map(english.id, words), np.intp, len(words))
    return np.where((ids > 0) & np.not_equal(others, EDGE), listed.take(ids), others)


class ClassModel:
    def __init__(self, model: Model) -> None:
        self._listed, self._scores = model["classes"], model["scores"]
        self._strides = np.array(self._scores.strides)

    def classes(self, words: Sequence[str]) -> Ints:
        return classes_of(words, language(ENGLISH).words, self._listed)

    def scores(self, trigrams: Ints) -> Floats:
        """For three rows of classes: by how much the first two make the last likelier, as a logarithm."""
        scores: Floats = self._scores.take(self._strides @ trigrams) * np.float32(SCORE_STEP)
        return scores


@cache
def english_classes() -> ClassModel:
    return ClassModel(load_model("translation/classes"))
