"""The binary features of a text: its words and phrases, and the lexicon's polarities, each in its context."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lexling.arrays import Array, Floats, Hashes, Ints
from lexling.models.hashing import combine, hash_words
from lexling.models.store import Model
from lexling.models.table import HashTable
from lexling.sentiment.context import Context
from lexling.sentiment.words import Words

STRONGEST = 5  # polarities run from -5 to 5
LENGTH_DAMPING = 0.35
CONTRAST_STRESS = (0.6, 1.25)  # on what comes before "but", and after it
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
    everything, seconds = np.arange(len(words)), np.flatnonzero(~firsts)
    features = [
        (combine(np.where(context.negated, Template.NEGATED_WORD, Template.WORD), words), everything),
        (keys_of(Template.PAIR, combine(words[seconds - 1], words[seconds])), seconds),
    ]
    for template, edges in ((Template.FIRST_WORD, firsts), (Template.LAST_WORD, np.roll(firsts, -1))):
        features.append((keys_of(template, words[edges]), np.flatnonzero(edges)))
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


def _first_uses(values: Hashes) -> Ints:
    """Where each distinct value first occurs, in the order of the values. Quicker than `np.unique`'s stable sort."""
    order = np.argsort(values)
    ordered = values[order]
    repeats = np.flatnonzero(ordered[1:] == ordered[:-1]) + 1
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
    stresses = np.select([context.before_contrast, context.after_contrast], CONTRAST_STRESS, 1)
    values = np.append(damping[owners] * stresses, 1).astype(np.float32)[places]
    return Features(keys[kept], values, texts.searchsorted(np.arange(len(lengths) + 1)), places)
