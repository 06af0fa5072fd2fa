"""Grows a polarity lexicon from rated seed words.

Words joined by "and" tend to share a polarity, and words joined by "but" to differ (Hatzivassiloglou and McKeown).
"""

from collections.abc import Sequence
from importlib.resources import files

import numpy as np
from scipy.sparse import csr_array

from lexling.arrays import Array, Floats
from lexling.models.hashing import hash_words
from lexling.models.table import build_table
from lexling.sentiment.features import STRONGEST
from lexling.text.stop_words import STOP_WORDS
from training.corpus import Corpus

THRESHOLDS = (0.45, 0.9, 1.5, 2.1, 2.7)  # between polarities, on the seeds' scale of -4 to 4
FOLDS, PRIOR_PAIRS = 5, 2
EMOJI = {2.3: "👍👏🙌🎉🥳😀😃😄😁😊🙂😍🥰🤩😎❤💖💯✨🙏☺", -2.3: "👎😞😔😟🙁☹😢😭😠😡🤬😤😩😫😒🙄🤮🤦💔💩"}


def seed_ratings() -> dict[str, float]:
    rows = (files("vaderSentiment") / "vader_lexicon.txt").read_text("utf-8").splitlines()
    return {word: float(rating) for word, rating, *_ in (row.split("\t") for row in rows) if word.isalpha()}


def conjunctions(corpus: Corpus, words: Sequence[str], conjunction: str) -> "csr_array[np.float64]":
    """How strongly each pair of content words is joined by this conjunction."""
    numbers = {word: number for number, word in enumerate(words) if word.isalpha() and word not in STOP_WORDS}
    keys = corpus.keys()
    ids = np.array([numbers.get(key, -1) if len(key) > 2 else -1 for key in keys])
    places = np.flatnonzero(np.array([key == conjunction for key in keys])[corpus.stream])
    left, right = ids[corpus.stream[places - 1]], ids[corpus.stream[places + 1]]
    known = (left >= 0) & (right >= 0)
    counts = csr_array((np.ones(known.sum()), (left[known], right[known])), (len(words), len(words)))
    return csr_array((counts + counts.T).sqrt())


def _regress(inputs: Floats, ratings: Floats, weights: Floats) -> Floats:
    """Predict every word's rating without seeing that word's own, so that seeds look like any other word."""
    from sklearn.neural_network import MLPRegressor

    predictions, folds = np.zeros(len(ratings)), np.arange(len(ratings)) % FOLDS
    for fold in range(FOLDS):
        shown = (folds != fold) & (weights > 0)
        model = MLPRegressor(
            hidden_layer_sizes=(64,), alpha=0.02, max_iter=15, tol=1, n_iter_no_change=12, random_state=0
        )
        model.fit(inputs[shown], ratings[shown], sample_weight=weights[shown])
        predictions[folds == fold] = model.predict(inputs[folds == fold])
    return predictions


def grow(words: Sequence[str], vectors: Floats, corpus: Corpus) -> Floats:
    """A rating for every word: from its meaning, then also from its partners across "and" and "but"."""
    seeds = seed_ratings()
    rated = np.array([word in seeds for word in words])
    ratings = np.array([seeds.get(word, 0) for word in words], np.float32)
    weights = np.where(rated, 1, 0.12)  # an unrated word is more often neutral than not
    guessed = _regress(vectors * 4, ratings, weights)
    known = np.where(rated, ratings, guessed)
    graphs = [conjunctions(corpus, words, conjunction) for conjunction in ("and", "but")]
    partners = [
        graph @ values / (graph.sum(axis=1) + PRIOR_PAIRS) for graph in graphs for values in (known, abs(known))
    ]
    grown = _regress(np.column_stack([vectors * 4, *partners]).astype(np.float32), ratings, weights)
    return np.where(rated, 0.7 * ratings + 0.3 * grown, grown * [word not in STOP_WORDS for word in words])


def build_lexicon(words: Sequence[str], ratings: Floats) -> dict[str, Array]:
    emoji = {sign + style: rating for rating, signs in EMOJI.items() for sign in signs for style in ("", "\ufe0f")}
    words, ratings = [*words, *emoji], np.append(ratings, list(emoji.values()))
    levels = np.sign(ratings).astype(np.int64) * np.searchsorted(THRESHOLDS, np.abs(ratings))
    polar = levels != 0
    return build_table(hash_words(words)[polar], levels[polar] + STRONGEST)[0]
