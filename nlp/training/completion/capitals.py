"""How the corpus capitalises each word inside a sentence."""

import numpy as np

from lexling.arrays import Array, Bools, Ints
from lexling.completion.capitals import ODDS_STEP
from lexling.lm.ngrams import RESERVED
from lexling.models.words import build_strings
from training.corpus import Corpus

OPENERS = frozenset([*RESERVED, ".", "!", "?", '"', ":"])


def capitalised(corpus: Corpus) -> Bools:
    """For each form."""
    return np.array([form != form.lower() for form in corpus.forms])


def train_capitals(corpus: Corpus, word_of_form: Ints) -> dict[str, Array]:
    """The arrays of `Capitals`."""
    opens, capitals = np.array([form in OPENERS for form in corpus.forms]), capitalised(corpus)
    counts = np.bincount(corpus.stream[1:][~opens[corpus.stream[:-1]]], minlength=len(corpus.forms))
    upper, lower = (np.bincount(word_of_form, counts * chosen) + 0.2 for chosen in (capitals, ~capitals))
    forms = np.flatnonzero(capitals & (counts > 1) & (word_of_form >= len(RESERVED)))
    commonest = {int(word_of_form[form]): corpus.forms[form] for form in forms[np.argsort(counts[forms])]}
    special = sorted(word for word, form in commonest.items() if form != form.capitalize())
    return build_strings([commonest[word] for word in special]) | {
        "words": np.array(special, np.int32),
        "odds": np.rint(np.log(upper / lower) / ODDS_STEP).astype(np.int8),
    }
