"""Texts as the classifier reads them: tokens without their places."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from lexling.arrays import Ints, bounds_of, expand_ranges, indices
from lexling.text.sentences import sentence_bounds
from lexling.text.tokens import Tokens, rough_pieces


class Words(NamedTuple):
    """Text `n` is the forms numbered `ids[bounds[n]:bounds[n + 1]]`. `keys` are the forms as models see them."""

    forms: Sequence[str]
    keys: Sequence[str]
    ids: Ints
    bounds: Ints


def sentences_of(tokens: Tokens) -> Words:
    return Words(tokens.forms, tokens.form_keys, tokens.form_ids, sentence_bounds(tokens))


def whole_texts(texts: Sequence[str]) -> Words:
    """No token spans a space, so each distinct stretch between spaces is tokenized only once."""
    numbers = defaultdict[str, int](count().__next__)
    stretches, ends = list[int](), [0]
    for text in texts:
        stretches += map(numbers.__getitem__, text.split())
        ends.append(len(stretches))
    distinct, uses = " ".join(numbers), np.fromiter(stretches, np.int32, len(stretches))
    tokens = Tokens([distinct], [rough_pieces(distinct)])  # stray Chinese or Japanese need not be cut into words
    edges = np.append(indices(~tokens.glued), len(tokens))
    ids = tokens.form_ids[expand_ranges(edges[uses], edges[uses + 1])[1]]
    return Words(tokens.forms, tokens.form_keys, ids, bounds_of(np.diff(edges)[uses])[ends])
