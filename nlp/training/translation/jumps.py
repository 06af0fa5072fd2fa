"""Train the reordering model on the order in which aligned source words appear in their translations."""

import numpy as np

from lexling.arrays import Array, Hashes
from lexling.translation.reordering import JUMPS, MARGIN, REACH, WEIGHT_STEP, WEIGHTS, jump_features
from training.translation.phrases import Text

STEPS, BATCH, RATE = 300_000, 1_000, 0.08


def train_jumps(source: Text, target: Text, traits: Hashes) -> Array:
    """`traits` has a column for each word of the source text."""
    count = len(source.ids)
    lows = source.reaches(target)[0][0]
    following = np.minimum.accumulate(np.where(source.aligned(), np.arange(count), count - 1)[::-1])[::-1]
    places = np.arange(count) + MARGIN * (source.sentences + 1)
    ordered = places[np.lexsort((lows[following], source.sentences))]  # an unaligned word goes with the next
    opens = np.diff(source.sentences, prepend=-1) != 0
    origins = np.where(opens, places - 1, np.roll(ordered, 1))
    spaced = np.zeros((len(traits), places[-1] + MARGIN + 1), np.uint64)
    spaced[:, places] = traits
    turns = np.full(spaced.shape[1], -1)
    turns[ordered] = np.arange(count)
    lengths = np.bincount(source.sentences)[source.sentences]
    chances = (np.abs(ordered - origins) <= REACH) * lengths.clip(max=25) ** 1.5  # long sentences are the scarce ones
    steps = np.random.default_rng(0).choice(count, min(STEPS, 2 * count), p=chances / chances.sum())
    weights, squares = np.zeros(WEIGHTS), np.full(WEIGHTS, 1.0)
    for batch in np.array_split(steps, len(steps) // BATCH + 1):
        features = jump_features(spaced, origins[batch]).astype(np.intp)
        landings = origins[batch, None] + JUMPS
        odds = np.exp(weights[features].sum(axis=0)) * (turns[landings] >= batch[:, None])
        errors = odds / odds.sum(axis=1, keepdims=True) - (landings == ordered[batch, None])
        gradient = np.bincount(features.ravel(), np.tile(errors.ravel(), len(features)), WEIGHTS)
        squares += gradient**2
        weights -= RATE * gradient / np.sqrt(squares)
    return np.rint(weights / WEIGHT_STEP).clip(-127, 127).astype(np.int8)
