"""The trained parts of the checker, loaded together."""

from functools import cache

from lexling.lm.cloze import english_cloze
from lexling.lm.ngrams import english_ngrams
from lexling.models.store import Model, load_model
from lexling.models.words import HashedNumbers
from lexling.spelling.confusions import Confusions
from lexling.spelling.edits import ErrorModel
from lexling.spelling.lexicon import english_lexicon
from lexling.spelling.neighbours import Neighbours

AMBIGUOUS = -2  # a well-known misspelling of several words


class SpellingModels:
    def __init__(self, errors: Model) -> None:
        self.ngrams, self.cloze, self.lexicon = english_ngrams(), english_cloze(), english_lexicon()
        self.neighbours = Neighbours(self.lexicon)
        self.errors = ErrorModel(errors["edit_costs"])
        self.confusions = Confusions(errors.part("confusions"))
        self.known_corrections = HashedNumbers(errors.part("known_corrections"))  # lexicon entries, or AMBIGUOUS
        self.known_splits = HashedNumbers(errors.part("known_splits"))  # the entry of the first half


@cache
def spelling_models() -> SpellingModels:
    return SpellingModels(load_model("english/errors"))
