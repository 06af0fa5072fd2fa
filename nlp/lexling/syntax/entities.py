"""Named entities: names from the sequence labeller, and amounts from patterns."""

from dataclasses import dataclass

import numpy as np

from lexling.syntax.amounts import find_amounts
from lexling.syntax.names import english_names
from lexling.syntax.tagging import Tagged
from lexling.text.words import PLACEHOLDER

NAME_LABELS = ("PER", "ORG", "LOC", "PRODUCT")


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


def find_entities(tagged: Tagged) -> list[Entity]:
    """The entities in order. None overlap: a name wins over an amount."""
    tokens, taken, entities = tagged.tokens, np.zeros(len(tagged.tokens), bool), []
    finder = english_names()
    names = finder.find(tagged.attributes, tagged.labels, tagged.sentence_bounds)
    for first, last, label in (*names, *find_amounts(tagged)):
        paragraph, start, end = int(tokens.paragraph_ids[first]), int(tokens.starts[first]), int(tokens.ends[last - 1])
        text = tokens.texts[paragraph][start:end]
        is_generic = label == "PRODUCT" and text.removesuffix("s") in finder.generic_acronyms
        if not (is_generic or PLACEHOLDER in text) and not taken[first:last].any():
            taken[first:last] = True
            entities.append(Entity(paragraph, start, end, text, label, first, last))
    return sorted(entities, key=lambda entity: entity.first_token)
