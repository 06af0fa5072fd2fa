"""From examples to the arrays of the classifier."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from lexling.arrays import Array, Floats, Hashes, bounds_of
from lexling.models.hashing import hash_words
from lexling.models.linear import softmax
from lexling.models.store import Model, nest
from lexling.sentiment.features import Features, Lexicon, Template, extract, keys_of
from lexling.sentiment.words import whole_texts
from training.linear import build_weights
from training.sentiment.examples import Example
from training.sentiment.fitting import Matrix, fit_sentiment, fit_votes

FEWEST_USES, COMMON_FROM = 2, 15
FREQUENT_WORD = 300  # a word with more uses leans less on its vector
BALANCE = 0.75  # how far the classes of each source are evened out, from 0 to 1
REGISTER_WEIGHT = 10_000
FOLDS, FOLD_RUN = 2, 200  # neighbouring texts are often from one article, so they share a fold
MOST_SHARED = 150_000


def _matrix(features: Features, keys: Hashes) -> Matrix:
    columns = keys.searchsorted(features.keys).clip(0, len(keys) - 1).astype(np.int32)
    known = keys[columns] == features.keys
    bounds = bounds_of(known)[features.bounds].astype(np.int32)
    return csr_array((features.values[known].astype(np.float32), columns[known], bounds), (len(bounds) - 1, len(keys)))


def _label_targets(examples: Sequence[Example]) -> Floats:
    targets: Floats = np.array([example.shares for example in examples], np.float32)
    for source in {example.source for example in examples}:
        own = np.array([example.source == source for example in examples])
        evened = targets[own] * targets[own].mean(axis=0).clip(1e-3) ** -BALANCE
        targets[own] = evened * source.weight / evened.sum(axis=1).mean()
    return targets


def _register_targets(examples: Sequence[Example]) -> Floats:
    _, registers, sizes = np.unique([it.source.register for it in examples], return_inverse=True, return_counts=True)
    targets: Floats = np.diag(REGISTER_WEIGHT / sizes).astype(np.float32)[registers]
    return targets


def _held_out_shares(common: Matrix, registers: Floats) -> Floats:
    """Each text's registers as a model that has not seen it tells them: no surer than they will be in use."""
    shares, folds = np.zeros_like(registers), np.arange(len(registers)) // FOLD_RUN % FOLDS
    for fold in range(FOLDS):
        own, others = np.flatnonzero(folds == fold), np.flatnonzero(folds != fold)
        shares[own] = softmax(common[own] @ fit_votes(common[others], registers[others]))
    return shares


def train(
    examples: Sequence[Example], lexicon: dict[str, Array], words: Sequence[str], meanings: Floats
) -> dict[str, Array]:
    features = extract(whole_texts([example.text for example in examples]), Lexicon(Model(lexicon)))
    seen, uses = np.unique(features.keys, return_counts=True)
    word_keys = [keys_of(template, hash_words(words)) for template in (Template.WORD, Template.NEGATED_WORD)]
    keys = np.unique(np.concatenate([seen[uses >= FEWEST_USES], *word_keys]))
    every, groups = _matrix(features, keys), [keys.searchsorted(group) for group in word_keys]
    uses = np.bincount(every.indices, minlength=len(keys))
    columns = np.flatnonzero(uses >= COMMON_FROM)
    common = every[:, columns]
    registers = _register_targets(examples)
    votes, shares = fit_votes(common, registers), _held_out_shares(common, registers)
    meanings = meanings * np.sqrt(FREQUENT_WORD / uses[groups[0], None].clip(FREQUENT_WORD)).astype(np.float32)
    shared, added = fit_sentiment(every, common, shares, _label_targets(examples), meanings, groups)
    kept = np.argsort(-np.abs(shared).max(axis=1) * (uses + 1) ** 0.5, kind="stable")[:MOST_SHARED]
    return (
        nest("lexicon", lexicon)
        | nest("shared", build_weights(keys[kept], shared[kept]))
        | nest("registers", build_weights(keys[columns], np.hstack([votes, added])))
    )
