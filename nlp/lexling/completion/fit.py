"""How well words suit one place in a sentence, by the two language models."""

from typing import NamedTuple

import numpy as np

from lexling.arrays import Floats, Ints
from lexling.completion.recurrent import english_recurrent
from lexling.lm.ngrams import BOUNDARY, english_ngrams
from lexling.text.tokens import Tokens

BEFORE, AFTER = 30, 4  # tokens that are read on either side


class Fit(NamedTuple):
    """Logarithms, one a word. None of them favours a word merely for being common."""

    left: Floats  # how much likelier the word is after what comes before it than at large
    right: Floats  # the probability of what comes after it
    link: Floats  # the probability of just the next token
    attested: Ints  # how many of its two neighbours it has been seen beside


def fit_of(words: Ints, articles: Ints | None, tokens: Tokens, index: int) -> Fit:
    """Put each word in the place of a paragraph's token, and each article, if given, in that of the one before."""
    ngrams, recurrent = english_ngrams(), english_recurrent()
    margin = ngrams.order
    capital = np.array([form != form.lower() for form in tokens.forms])[tokens.form_ids]
    ids, capitals = np.pad(ngrams.ids(tokens), (margin, 1), constant_values=BOUNDARY), np.pad(capital, (margin, 1))
    place = index + margin
    texts = np.tile(ids[: place + 1 + AFTER, None], len(words))
    texts[place] = words
    first = place
    if articles is not None:
        first -= 1
        texts[first] = articles
    windows = np.lib.stride_tricks.sliding_window_view(texts[first + 1 - margin :], margin, axis=0)
    by_ngrams, lengths = (part.reshape(-1, len(words)) for part in ngrams.score(windows.reshape(-1, margin)))
    lead = slice(max(first - BEFORE, margin - 1), first)
    state = recurrent.read(ids[lead], capitals[lead])[-1]
    by_network = recurrent.score_texts(state, texts[first:], capitals[first : len(texts), None])
    scores, after = (by_ngrams + by_network) / 2, place - first + 1
    left = scores[:after].sum(axis=0) - ngrams.frequencies[words]
    return Fit(left, scores[after:].sum(axis=0), scores[after], (lengths[after - 1 : after + 1] > 1).sum(axis=0))
