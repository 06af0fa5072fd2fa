"""For each real word, the words that a writer may have meant by it."""

from lexling.arrays import Floats, Hashes, Ints
from lexling.models.store import Model
from lexling.models.words import Vocabulary

NO_WORD = -1


class Relation:
    """How a typed word and a meant one differ."""

    SLIP = 0  # form, from
    CONFUSION = 1  # then, than
    DERIVATION = 2  # simple, simply
    FORM = 3  # allow, allowed
    MISSING_S = 4  # allow for allows
    EXTRA_S = 5
    GRAMMAR = 6  # is, are
    ARTICLE = 7  # a, an
    PHRASAL = 8  # the noun setup for the verb set up
    ALL = range(9)


class Confusions:
    """Row `n` proposes the n-gram ids `meant[n]`: one word and NO_WORD, or two words."""

    def __init__(self, model: Model) -> None:
        self.typed, self._bounds = Vocabulary(model.part("typed")), model["bounds"]
        self.meant: Ints = model["meant"]
        self.rates: Floats = model["rates"]  # the log of how often the meant word is mistyped so, up to a constant
        self.relations: Ints = model["relations"]

    def rows(self, hashes: Hashes) -> tuple[Ints, Ints]:
        """Where the rows of each typed word, given by its hash, start and end."""
        ids = self.typed.ids_of_hashes(hashes)
        return self._bounds.take(ids, mode="clip"), self._bounds.take(ids + 1)
