"""Named entities: names from the sequence labeller, and amounts from patterns."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from lexling.syntax.amounts import find_amounts
from lexling.syntax.attributes import word_key
from lexling.syntax.names import english_names
from lexling.syntax.tagging import Tagged
from lexling.text.words import PLACEHOLDER, normalize

NAME_LABELS = ("PER", "ORG", "LOC", "PRODUCT")
_FINITE = frozenset(("VBD", "VBZ", "VBP", "MD"))
_VERBS_OF_STATE = frozenset(
    """be have become remain lie border contain cover include consist comprise extend stretch rank experience suffer
    receive enjoy look seem exist grow host offer boast""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Entity:
    """`text` is `start:end` of its paragraph's text, and the words `first_token:end_token`."""

    paragraph: int
    start: int
    end: int
    text: str
    label: str  # one of NAME_LABELS, or DATE, TIME, MONEY or QUANTITY
    first_token: int
    end_token: int


def _acts(tagged: Tagged, first: int, end: int) -> bool:
    """Whether a name is the subject of an active verb of doing, which makes a country an organisation."""
    sentence = int(np.searchsorted(tagged.sentence_bounds, first, "right"))
    start, stop = tagged.sentence_bounds[sentence - 1 : sentence + 1].tolist()
    before = [upos for upos in tagged.upos[max(first - 2, start) : first].tolist() if upos != "DET"]
    verb = next((n for n in range(end, stop) if tagged.upos[n] not in ("AUX", "ADV", "PART")), None)
    if verb is None or tagged.upos[verb] != "VERB" or before[-1:] in (["ADP"], ["VERB"], ["CCONJ"]):
        return False
    is_finite = not _FINITE.isdisjoint(tagged.xpos[end : verb + 1].tolist())
    is_passive = tagged.xpos[verb] == "VBN" and "be" in tagged.lemmas[end:verb]
    return is_finite and not is_passive and tagged.lemmas[verb] not in _VERBS_OF_STATE


def _entities(tagged: Tagged, amounts: Iterable[tuple[int, int, str]]) -> list[Entity]:
    tokens, taken, entities = tagged.tokens, np.zeros(len(tagged.tokens), bool), []
    finder = english_names()
    for first, last, label in chain(finder.find(tagged.attributes, tagged.labels, tagged.sentence_bounds), amounts):
        paragraph, start, end = int(tokens.paragraph_ids[first]), int(tokens.starts[first]), int(tokens.ends[last - 1])
        text = tokens.texts[paragraph][start:end]
        is_generic = label == "PRODUCT" and text.removesuffix("s") in finder.generic_acronyms
        is_code = PLACEHOLDER in text or PLACEHOLDER in map(word_key, text.split())
        if not (is_generic or is_code) and not taken[first:last].any():
            taken[first:last] = True
            if label == "LOC" and normalize(text) in finder.countries and _acts(tagged, first, last):
                label = "ORG"
            entities.append(Entity(paragraph, start, end, text, label, first, last))
    return sorted(entities, key=lambda entity: entity.first_token)


def find_names(tagged: Tagged) -> list[Entity]:
    return _entities(tagged, ())


def find_entities(tagged: Tagged) -> list[Entity]:
    """Names and amounts, in order. None overlap: a name wins over an amount."""
    return _entities(tagged, find_amounts(tagged))
