"""Which English words have capitals inside a sentence, and where."""

from functools import cache

import numpy as np

from lexling.arrays import Array, Floats
from lexling.models.store import Model, load_model
from lexling.models.words import StringList

ODDS_STEP = np.float32(0.25)


class Capitals:
    """Words are the n-gram model's ids."""

    def __init__(self, model: Model) -> None:
        self._odds, self._words, self._spellings = model["odds"], model["words"], StringList(model)

    def odds(self, ids: Array) -> Floats:
        """The log odds of capitals."""
        return self._odds[ids] * ODDS_STEP

    def special(self, word: int) -> str | None:
        """The word's capitals, where they are not just the first letter: US, JavaScript, iPhone."""
        place = int(np.searchsorted(self._words, np.int32(word)))
        return self._spellings[place] if place < len(self._words) and self._words[place] == word else None


@cache
def english_capitals() -> Capitals:
    return Capitals(load_model("completion/capitals"))
