"""Synonyms from WordNet."""

from collections.abc import Iterable
from functools import cache

from lexling.arrays import Floats
from lexling.models.store import Model, load_model
from lexling.models.words import StringList, Vocabulary

SHARE_STEP = -1 / 8
PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class Thesaurus:
    def __init__(self, model: Model) -> None:
        self._entries, self._lemmas = Vocabulary(model.part("entries")), StringList(model.part("lemmas"))
        self._bounds, self._synonyms, self._shares = model["bounds"], model["synonyms"], model["shares"]

    def has_any(self, lemmas: Iterable[str]) -> bool:
        entries = [f"{lemma} {part}" for lemma in lemmas for part in PARTS_OF_SPEECH.values()]
        return bool((self._entries.ids(entries) >= 0).any())

    def synonyms(self, lemma: str, upos: str) -> dict[str, Floats]:
        """For each synonym, as logarithms: how usual the senses that the two have in common are for the lemma, for
        the synonym, and for both at once; and the last again without the links between similar adjectives.
        """
        entry = int(self._entries.ids([f"{lemma} {PARTS_OF_SPEECH.get(upos)}"])[0])
        if entry < 0:
            return {}
        rows = slice(*self._bounds[entry : entry + 2].tolist())
        return dict(zip(self._lemmas.take(self._synonyms[rows]), self._shares[rows] * SHARE_STEP, strict=True))


@cache
def english_thesaurus() -> Thesaurus:
    return Thesaurus(load_model("completion/thesaurus"))
