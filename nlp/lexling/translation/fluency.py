"""What the language models make of a phrase after the words before it."""

from functools import lru_cache

import numpy as np

from lexling.arrays import Floats, Ints
from lexling.lm.ngrams import BOUNDARY, UNKNOWN
from lexling.translation.classes import ANY, english_classes
from lexling.translation.direction import Direction
from lexling.translation.options import EDGE, WIDTH, Options

CONTEXT = 3  # words
CLASS_SHARE, END_SHARE = 0.3, 0.8  # of the class model's scores, which are added to the large model's
_WINDOW = np.arange(CONTEXT + 1)[:, None]


@lru_cache(32)
def _penalties(direction: Direction, word: int) -> Floats:
    penalties = np.zeros((2, CONTEXT + 1, 1), np.float32)
    for own, model in zip(penalties, direction.models, strict=False):
        own[: model.order] = model.match(np.full((1, model.order), BOUNDARY if word == EDGE else UNKNOWN))[2]
    return penalties


class Fluency:
    """A context is a row of words of the options' vocabulary, with each model's penalties for backing off from it."""

    def __init__(self, direction: Direction, options: Options) -> None:
        self._direction, self._options = direction, options
        self._models = list(zip(direction.models, options.model_ids, strict=True))
        self._classes = (
            np.append(english_classes().classes(options.vocabulary), ANY) if direction.into_english else None
        )
        self._filled = np.arange(CONTEXT + WIDTH) < options.lengths[:, None]

    def opening(self, word: int, count: int) -> tuple[Ints, Floats]:
        """Contexts that are full of EDGE or of NO_CONTEXT."""
        return np.full((count, CONTEXT), word), _penalties(self._direction, word).repeat(count, axis=2)

    def closing(self, words: Ints) -> Floats:
        """What the large model's score gains if the sentence ends after each context."""
        if self._classes is None:
            return np.zeros(len(words), np.float32)
        trigrams = np.vstack([words[:, 1:].T, np.full(len(words), EDGE)])
        return END_SHARE * english_classes().scores(self._classes.take(trigrams))

    def scores(self, words: Ints, penalties: Floats, choices: Ints) -> tuple[Floats, Ints, Floats]:
        """Each model's row of scores for options after their contexts, and the contexts that result."""
        count, lengths = len(choices), self._options.lengths.take(choices)
        texts = np.concatenate([words, self._options.words.take(choices, axis=0)], axis=1)
        firsts = self._filled.take(choices, axis=0).ravel().nonzero()[0]
        ngrams, (owners, places) = texts.take(firsts + _WINDOW), np.divmod(firsts, CONTEXT + WIDTH)
        # The penalties of the contexts are followed by those of the n-grams.
        known = np.zeros((2, CONTEXT + 1, count + len(firsts)), np.float32)
        known[..., :count] = penalties
        befores = np.where(places, np.arange(count - 1, count - 1 + len(firsts)), owners) - known.shape[2]
        scores = np.zeros((2, count), np.float32)
        for number, (model, ids) in enumerate(self._models):
            stored, matched, known[number, : model.order, count:] = model.match(ids.take(ngrams).T)
            stored += known[number].take(matched * known.shape[2] + befores)
            if number and self._classes is not None:
                stored += CLASS_SHARE * english_classes().scores(self._classes.take(ngrams[1:]))
            scores[number] = np.bincount(owners, stored, count)
        lasts = np.where(lengths, lengths.cumsum() + (count - 1), np.arange(count))
        words = texts.take(np.arange(0, texts.size, CONTEXT + WIDTH) + lengths + _WINDOW[:-1]).T
        return scores, words, known.take(lasts, axis=2)
