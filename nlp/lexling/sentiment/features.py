"""The binary features of a text: its words and phrases, and the lexicon's polarities, each in its context."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lexling.arrays import Array, Floats, Hashes, Ints, bounds_of
from lexling.models.hashing import combine, hash_words
from lexling.models.store import Model
from lexling.models.table import HashTable
from lexling.sentiment.context import Context
from lexling.text.tokens import Tokens

STRONGEST = 5  # polarities run from -5 to 5
LENGTH_DAMPING = 0.25
_TEXT_BITS = np.uint64(40)


class Template(IntEnum):
    WORD = 1
    NEGATED_WORD = 2
    PAIR = 3
    POLARITY = 4
    POLARITY_AFTER = 5
    POLARITY_BEFORE = 6
    SUMMARY = 7


class Features(NamedTuple):
    """Text `n` has the features `bounds[n]:bounds[n + 1]`. Each stems from a token, or from none: -1."""

    keys: Hashes
    values: Floats
    bounds: Ints
    tokens: Ints


def keys_of(template: int, values: Array) -> Hashes:
    return combine(np.array([template]), values)


class Lexicon:
    """The polarity of words, as a whole number."""

    def __init__(self, model: Model) -> None:
        self._table = HashTable(model)

    def polarities(self, words: Hashes) -> Ints:
        found, _, levels = self._table.probe(words)
        return np.where(found, levels.astype(np.int64) - STRONGEST, 0)


def _token_features(words: Hashes, polarities: Ints, context: Context, firsts: Array) -> list[tuple[Hashes, Ints]]:
    everything, seconds = np.arange(len(words)), np.flatnonzero(~firsts)
    features = [
        (combine(np.where(context.negated, Template.NEGATED_WORD, Template.WORD), words), everything),
        (keys_of(Template.PAIR, combine(words[seconds - 1], words[seconds])), seconds),
    ]
    polar = np.flatnonzero(polarities)
    levels = (polarities[polar] + STRONGEST) * 2 + context.negated[polar]
    signs = (polarities[polar] > 0) * 2 + context.negated[polar]
    features.append((keys_of(Template.POLARITY, levels), polar))
    bends = (context.supposed, context.before_contrast, context.after_contrast, context.boosted, context.excessive)
    for number, bend in enumerate((*bends, context.shouted), 1):
        features.append((keys_of(Template.POLARITY, levels[bend[polar]] + 100 * number), polar[bend[polar]]))
    led, followed = ~firsts[polar], ~np.roll(firsts, -1)[polar]
    features.append((keys_of(Template.POLARITY_AFTER, combine(words[polar[led] - 1], signs[led])), polar[led]))
    following = combine(words[polar[followed] + 1], signs[followed])
    return [*features, (keys_of(Template.POLARITY_BEFORE, following), polar[followed])]


def _summaries(polarities: Ints, context: Context, owners: Ints, lengths: Ints) -> Hashes:
    """A row of keys for each text, about all its polar words together."""
    polar = np.flatnonzero(polarities)
    scales = np.where(context.negated, -0.6, 1) * np.where(context.before_contrast | context.supposed, 0.5, 1)
    felt, owners, count = (polarities * scales)[polar], owners[polar], len(lengths)
    highest, lowest, last = np.zeros(count), np.zeros(count), np.zeros(count)
    np.maximum.at(highest, owners, felt)
    np.maximum.at(lowest, owners, -felt)
    last[owners] = felt
    good, bad = (np.sqrt(np.bincount(owners, np.maximum(sign * felt, 0) ** 2, count)) for sign in (1, -1))
    size = np.log2(lengths + 1).clip(0, 7).astype(np.int64)
    facts = [
        np.zeros(count),
        size,
        np.ceil(highest) * 10 + np.ceil(lowest),
        np.rint(good - bad).clip(-8, 8) + 8,
        np.rint(last) + STRONGEST,
        np.rint((good + bad) / 2).clip(0, 6) * 10 + size,
    ]
    return keys_of(Template.SUMMARY, np.stack(facts, axis=1).astype(np.int64) * len(facts) + np.arange(len(facts)))


def extract(tokens: Tokens, bounds: Ints, lexicon: Lexicon) -> Features:
    """The features of the texts made of tokens `bounds[n]:bounds[n + 1]`."""
    lengths, hashes = np.diff(bounds), hash_words(tokens.form_keys)
    owners = np.repeat(np.arange(len(lengths)), lengths)
    firsts = np.diff(owners, prepend=-1) != 0
    context, polarities = Context(tokens, firsts), lexicon.polarities(hashes)[tokens.form_ids]
    parts = _token_features(hashes[tokens.form_ids], polarities, context, firsts)
    keys, places = (np.concatenate(column) for column in zip(*parts, strict=True))
    summaries = _summaries(polarities, context, owners, lengths)
    texts = np.append(owners[places], np.repeat(np.arange(len(lengths)), summaries.shape[1]))
    keys, places = np.append(keys, summaries), np.append(places, np.full(summaries.size, -1))
    # One sort groups the features by text and drops repeats.
    _, kept = np.unique(texts.astype(np.uint64) << _TEXT_BITS | keys >> (64 - _TEXT_BITS), return_index=True)
    damping = (np.maximum(lengths, 4) / 16).astype(np.float32) ** -LENGTH_DAMPING
    values = np.where(places[kept] < 0, np.float32(1), damping[texts[kept]])
    return Features(keys[kept], values, bounds_of(np.bincount(texts[kept], minlength=len(lengths))), places[kept])
