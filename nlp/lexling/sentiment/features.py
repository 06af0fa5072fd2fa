"""The binary features of a text: its words and phrases, and the lexicon's polarities, each in its context."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lexling.arrays import Array, Floats, Hashes, Ints, indices
from lexling.models.hashing import combine, hash_words
from lexling.models.store import Model
from lexling.models.table import HashTable
from lexling.sentiment.context import Context
from lexling.sentiment.words import Words

STRONGEST = 5  # polarities run from -5 to 5
LENGTH_DAMPING = 0.35
BEFORE_BUT, AFTER_BUT = 0.6, 1.25  # the stress on either side of a contrast
_TEXT_BITS = np.uint64(40)


class Template(IntEnum):
    WORD = 1
    NEGATED_WORD = 2
    PAIR = 3
    POLARITY = 4
    POLARITY_AFTER = 5
    POLARITY_BEFORE = 6
    SUMMARY = 7
    FIRST_WORD = 8
    LAST_WORD = 9


class Features(NamedTuple):
    """Text `n` has the features `bounds[n]:bounds[n + 1]`. Each stems from a token, or from none: -1."""

    keys: Hashes
    values: Floats
    bounds: Ints
    tokens: Ints

    def of_texts(self, first: int, end: int) -> "Features":
        bounds = self.bounds[first : end + 1]
        own = slice(bounds[0], bounds[-1])
        return Features(self.keys[own], self.values[own], bounds - bounds[0], self.tokens[own])


def keys_of(template: int, values: Array) -> Hashes:
    return combine(np.array([template]), values)


class Lexicon:
    """The polarity of words, as a whole number."""

    def __init__(self, model: Model) -> None:
        self._table = HashTable(model)

    def polarities(self, words: Hashes) -> Ints:
        found, _, levels = self._table.probe(words)
        return np.where(found, levels.astype(np.int64) - STRONGEST, 0)


def _token_features(words: Hashes, polarities: Ints, context: Context) -> list[tuple[Hashes, Ints]]:
    firsts = context.firsts
    everything, seconds = np.arange(len(words)), indices(~firsts)
    features = [
        (combine(np.where(context.negated, Template.NEGATED_WORD, Template.WORD), words), everything),
        (keys_of(Template.PAIR, combine(words[seconds - 1], words[seconds])), seconds),
    ]
    for template, edges in ((Template.FIRST_WORD, firsts), (Template.LAST_WORD, context.lasts)):
        features.append((keys_of(template, words[edges]), indices(edges)))
    polar = indices(polarities)
    levels = (polarities[polar] + STRONGEST) * 2 + context.negated[polar]
    signs = (polarities[polar] > 0) * 2 + context.negated[polar]
    bends = (context.supposed, context.before_contrast, context.after_contrast, context.boosted, context.excessive)
    rows, bent = np.array([np.ones(len(polar), bool), *(it[polar] for it in (*bends, context.shouted))]).nonzero()
    features.append((keys_of(Template.POLARITY, levels[bent] + 100 * rows), polar[bent]))
    led, followed = ~firsts[polar], ~context.lasts[polar]
    features.append((keys_of(Template.POLARITY_AFTER, combine(words[polar[led] - 1], signs[led])), polar[led]))
    after = combine(words[polar[followed] + 1], signs[followed])
    return [*features, (keys_of(Template.POLARITY_BEFORE, after), polar[followed])]


def _summaries(polarities: Ints, context: Context, owners: Ints, lengths: Ints) -> Hashes:
    """A row of keys for each text, about all its polar words together."""
    polar = indices(polarities)
    scales = np.where(context.negated, -0.6, 1) * np.where(context.before_contrast | context.supposed, 0.5, 1)
    felt, owners, count = (polarities * scales)[polar], owners[polar], len(lengths)
    highest, lowest, last = np.zeros(count), np.zeros(count), np.zeros(count)
    np.maximum.at(highest, owners, felt)
    np.maximum.at(lowest, owners, -felt)
    last[owners] = felt
    good, bad = (np.sqrt(np.bincount(owners, np.maximum(sign * felt, 0) ** 2, count)) for sign in (1, -1))
    size = np.minimum(np.log2(lengths + 1), 7).astype(np.int64)
    facts = [
        np.zeros(count),
        size,
        np.ceil(highest) * 10 + np.ceil(lowest),
        np.rint(good - bad).clip(-8, 8) + 8,
        np.rint(last) + STRONGEST,
        np.minimum(np.rint((good + bad) / 2), 6) * 10 + size,
    ]
    return keys_of(Template.SUMMARY, np.array(facts, np.int64).T * len(facts) + np.arange(len(facts)))


def _first_uses(values: Hashes) -> Ints:
    """Where each distinct value first occurs, in the order of the values. Quicker than `np.unique`'s stable sort."""
    order = np.argsort(values)
    ordered = values[order]
    repeats = indices(ordered[1:] == ordered[:-1]) + 1
    heads = np.delete(order, repeats)
    np.minimum.at(heads, repeats - np.arange(1, len(repeats) + 1), order[repeats])
    return heads


def extract(words: Words, lexicon: Lexicon) -> Features:
    lengths, hashes = np.diff(words.bounds), hash_words(words.keys)
    owners = np.repeat(np.arange(len(lengths)), lengths)
    context, polarities = Context(words), lexicon.polarities(hashes)[words.ids]
    parts = _token_features(hashes[words.ids], polarities, context)
    keys, places = (np.concatenate(column) for column in zip(*parts, strict=True))
    summaries = _summaries(polarities, context, owners, lengths)
    texts = np.append(owners[places], np.repeat(np.arange(len(lengths)), summaries.shape[1]))
    keys, places = np.append(keys, summaries), np.append(places, np.full(summaries.size, -1))
    kept = _first_uses(texts.astype(np.uint64) << _TEXT_BITS | keys >> (64 - _TEXT_BITS))
    texts, places = texts[kept], places[kept]
    damping = (np.maximum(lengths, 4) / 16) ** -LENGTH_DAMPING
    stresses = np.where(context.before_contrast, BEFORE_BUT, np.where(context.after_contrast, AFTER_BUT, 1))
    values = np.append(damping[owners] * stresses, 1).astype(np.float32)[places]
    return Features(keys[kept], values, texts.searchsorted(np.arange(len(lengths) + 1)), places)
