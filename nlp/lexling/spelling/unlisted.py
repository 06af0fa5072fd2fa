"""What can be said about words that are not in the lexicon, without their context."""

from collections.abc import Sequence

import numpy as np

from lexling.arrays import Array, Bools
from lexling.spelling.candidates import compound_strengths
from lexling.spelling.derivation import NO_BASE, derivations
from lexling.spelling.models import SpellingModels
from lexling.text.language import language_model

COMMON_ON_THE_WEB = 4  # a sighting's last field


class UnlistedWords:
    """Arrays with an item for each folded word."""

    def __init__(self, words: Sequence[str], models: SpellingModels) -> None:
        self.words, self._lexicon = words, models.lexicon
        self.lengths = np.array([len(word) for word in words])
        self.known_misspelling: Bools = (models.known_corrections.ids(words) != -1) | (
            models.known_splits.ids(words) != -1
        )
        self._sightings = self._lexicon.sightings(words)
        self._derivations = derivations(words, self._lexicon)
        self.regular = self._derivations.are_regular()
        self._compounds = compound_strengths(words, self._lexicon)

    def are_unaccounted(self) -> Bools:
        """Whether no list has the word, few people use it, and no rule forms it."""
        seen = self._sightings[:, :-1].any(axis=1) | (self._sightings[:, -1] >= COMMON_ON_THE_WEB)
        unaccounted: Bools = ~seen & (np.max(self._derivations, axis=0) <= NO_BASE)
        return unaccounted

    def features(self) -> list[Array]:
        entries, spelling_costs = self._lexicon.words.ids(self.words), language_model().spelling_costs(self.words)
        return [
            np.log(self.lengths),
            self.lengths <= 3,
            entries >= 0,
            np.where(entries >= 0, self._lexicon.frequencies[entries], NO_BASE),
            self.known_misspelling,
            spelling_costs[:, 0] / self.lengths,
            np.minimum(spelling_costs[:, 0] - spelling_costs.min(axis=1), 15),
            np.array([not any(vowel in word for vowel in "aeiouy") for word in self.words]),
            self._compounds,
            *self._sightings.T,
            *self._derivations,
        ]
