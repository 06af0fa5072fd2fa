"""From examples to the arrays of the classifier."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from lexling.arrays import Array, Floats, Hashes, bounds_of
from lexling.models.hashing import hash_words
from lexling.models.linear import softmax
from lexling.models.store import Model, nest
from lexling.sentiment.classifier import LABELS
from lexling.sentiment.features import Features, Lexicon, Template, extract, keys_of
from lexling.text.tokens import tokenize
from training.linear import build_weights
from training.sentiment.examples import Example
from training.sentiment.fitting import Matrix, fit_sentiment, fit_votes

FEWEST_USES, COMMON_FROM = 2, 15
FREQUENT_WORD = 300  # a word with more uses leans less on its vector
BALANCE = 0.6  # how far the classes of each source are evened out, from 0 to 1
REGISTER_WEIGHT = 10_000
MOST_SHARED = 150_000


def _matrix(features: Features, keys: Hashes) -> Matrix:
    columns = keys.searchsorted(features.keys).clip(0, len(keys) - 1).astype(np.int32)
    known = keys[columns] == features.keys
    bounds = bounds_of(known)[features.bounds].astype(np.int32)
    return csr_array((features.values[known].astype(np.float32), columns[known], bounds), (len(bounds) - 1, len(keys)))


def _label_targets(examples: Sequence[Example]) -> Floats:
    labels = np.array([LABELS.index(example.label) for example in examples])
    weights = np.array([example.source.weight for example in examples], np.float32)
    sources = np.unique([example.source.name for example in examples], return_inverse=True)[1]
    evening = np.bincount(sources * len(LABELS) + labels)[sources * len(LABELS) + labels] ** -BALANCE
    weights *= evening / (np.bincount(sources, evening) / np.bincount(sources))[sources]
    targets: Floats = np.eye(len(LABELS), dtype=np.float32)[labels] * weights[:, None]
    return targets


def _register_targets(examples: Sequence[Example]) -> Floats:
    _, registers, sizes = np.unique([it.source.register for it in examples], return_inverse=True, return_counts=True)
    targets: Floats = np.diag(REGISTER_WEIGHT / sizes).astype(np.float32)[registers]
    return targets


def train(
    examples: Sequence[Example], lexicon: dict[str, Array], words: Sequence[str], meanings: Floats
) -> dict[str, Array]:
    tokens = tokenize([example.text for example in examples])
    features = extract(tokens, tokens.bounds, Lexicon(Model(lexicon)))
    seen, uses = np.unique(features.keys, return_counts=True)
    word_keys = [keys_of(template, hash_words(words)) for template in (Template.WORD, Template.NEGATED_WORD)]
    keys = np.unique(np.concatenate([seen[uses >= FEWEST_USES], *word_keys]))
    every, groups = _matrix(features, keys), [keys.searchsorted(group) for group in word_keys]
    uses = np.bincount(every.indices, minlength=len(keys))
    columns = np.flatnonzero(uses >= COMMON_FROM)
    common = every[:, columns]
    votes = fit_votes(common, _register_targets(examples))
    meanings = meanings * np.sqrt(FREQUENT_WORD / uses[groups[0], None].clip(FREQUENT_WORD)).astype(np.float32)
    shared, added = fit_sentiment(every, common, softmax(common @ votes), _label_targets(examples), meanings, groups)
    kept = np.argsort(-np.abs(shared).max(axis=1) * (uses + 1) ** 0.5, kind="stable")[:MOST_SHARED]
    return (
        nest("lexicon", lexicon)
        | nest("shared", build_weights(keys[kept], shared[kept]))
        | nest("registers", build_weights(keys[columns], np.hstack([votes, added])))
    )
