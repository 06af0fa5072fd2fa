"""Everything that translating from one language into another needs."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from lexling.arrays import Floats, Ints
from lexling.errors import LexlingError
from lexling.lm.ngrams import BOUNDARY, UNKNOWN, NgramModel, english_ngrams
from lexling.models.hashing import hash_words
from lexling.translation.candidates import Feature, Glossary
from lexling.translation.installed import ENGLISH
from lexling.translation.keys import QUESTION
from lexling.translation.languages import Language

SHORT, LONG = 8, 20  # units in a sentence. Each length has its own weights, and those between have a blend.


def weight_rows(weights: Mapping[str, Sequence[float]]) -> Floats:
    return np.array([weights.get(feature.name.lower(), (0, 0)) for feature in Feature], np.float32).T


def blend_of(length: int) -> Floats:
    long = min(max((length - SHORT) / (LONG - SHORT), 0), 1)
    return np.array([1 - long, long], np.float32)


class Direction:
    def __init__(self, source: Language, target: Language) -> None:
        self.source, self.target, self.glossary = source, target, Glossary(source, target)
        self.into_english = target.code == ENGLISH
        facts = self.glossary.model.meta.get(self.glossary.name, {})
        self.dropped: dict[str, float] = facts.get("dropped", {})
        self.inserted: dict[str, float] = facts.get("inserted", {})
        self.weights = weight_rows(self.glossary.model.meta.get("weights", {}).get(self.glossary.name, {}))
        self.jump_weights = self.glossary.model.arrays.get(f"{self.glossary.name}.jumps", np.zeros(0))
        self.models: list[NgramModel] = [target.ngrams] if target.spaced else []
        if self.into_english:
            self.models.append(english_ngrams())

    def model_ids(self, words: Sequence[str]) -> list[Ints]:
        """The words in each language model, the small one first. The empty string stands for a sentence's edge."""
        hashes, text = hash_words(words), np.array(words, object)
        ids = [np.where(text == "", BOUNDARY, model.vocabulary.ids_of_hashes(hashes, UNKNOWN)) for model in self.models]
        return ids[:1] + [np.where(text == QUESTION, BOUNDARY, large) for large in ids[1:]]


@cache
def direction(source: Language, target: Language) -> Direction:
    if (source.code == ENGLISH) == (target.code == ENGLISH):
        raise LexlingError(f"cannot translate {source.name} into {target.name}: one of the two must be English")
    return Direction(source, target)
