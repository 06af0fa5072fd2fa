"""Estimate an interpolated modified Kneser-Ney model, prune it by relative entropy, and quantise it."""

from dataclasses import dataclass, field

import numpy as np

from lexling.arrays import Array, Bools, Floats, Ints
from lexling.lm.ngrams import BOUNDARY, RESERVED, UNKNOWN, ngram_keys
from lexling.models.store import nest
from lexling.models.table import build_table
from lexling.models.words import build_vocabulary
from training.corpus import Corpus

LEVELS = 256
ONE_OFF_DISCOUNT = 0.9


@dataclass
class Order:
    """The distinct n-grams of one length. `prefixes` and `suffixes` are rows of the order below."""

    prefixes: Ints
    suffixes: Ints
    words: Ints
    counts: Ints
    opens_paragraph: Bools
    probabilities: Floats = field(init=False)
    gains: Floats = field(init=False)


def choose_vocabulary(corpus: Corpus, size: int) -> tuple[list[str], Ints]:
    """The commonest keys that occur more than once, and the corpus as their ids."""
    numbers: dict[str, int] = {}
    key_ids = np.array([numbers.setdefault(key, len(numbers)) for key in corpus.keys()], np.int32)  # noqa: SIM118
    stream = key_ids[corpus.stream]
    counts = np.bincount(stream, minlength=len(numbers))
    counts[: len(RESERVED)] = len(stream) + 2
    chosen = np.argsort(-counts, kind="stable")[: min(size, int((counts > 1).sum()))]
    ids = np.full(len(numbers), UNKNOWN, np.int32)
    ids[chosen] = np.arange(len(chosen))
    keys = list(numbers)
    return [keys[number] for number in chosen], ids[stream]


def count_orders(stream: Ints, words: int, order: int) -> list[Order]:
    stream = stream[(stream != BOUNDARY) | (np.diff(stream, prepend=-1) != 0)]
    ids, roots = np.arange(words, dtype=np.int32), np.zeros(words, np.int32)
    orders = [Order(roots, roots, ids, np.bincount(stream, minlength=words), ids == BOUNDARY)]
    rows = stream  # the n-gram that ends at each place, or -1 where it would cross a paragraph's edge
    for length in range(2, order + 1):
        usable = rows[:-1] >= 0
        if length > 2:
            usable &= stream[:-1] != BOUNDARY
        ends = np.flatnonzero(usable) + 1
        pairs = rows[ends - 1].astype(np.int64) * words + stream[ends]
        distinct, inverse, counts = np.unique(pairs, return_inverse=True, return_counts=True)
        suffixes = np.empty(len(distinct), np.int32)
        suffixes[inverse] = rows[ends]
        prefixes, last = (part.astype(np.int32) for part in np.divmod(distinct, words))
        orders.append(Order(prefixes, suffixes, last, counts.astype(np.int32), orders[-1].opens_paragraph[prefixes]))
        rows = np.full(len(stream), -1, np.int32)
        rows[ends] = inverse
    return orders


def _discounts(counts: Ints) -> Floats:
    """Chen and Goodman's three discounts, one for each n-gram."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)[1:5] + 1.0
    ranks = np.arange(1, 4)
    discounts = ranks - (ranks + 1) * n[0] / (n[0] + 2 * n[1]) * n[1:] / n[:-1]
    return np.append(0, np.clip(discounts, 0.1, ranks - 0.01)).astype(np.float32)[np.minimum(counts, 3)]


def smooth(orders: list[Order]) -> None:
    """Set each n-gram's probability, and the log-likelihood that the text would lose without it."""
    lower: Array = np.array([1 / len(orders[0].words)], np.float32)
    for number, order in enumerate(orders):
        counts = order.counts
        if number + 1 < len(orders):
            continuations = np.bincount(orders[number + 1].suffixes, minlength=len(counts))
            counts = np.where(order.opens_paragraph, counts, continuations)
        discounts = _discounts(counts)
        totals = np.bincount(order.prefixes, counts).astype(np.float32)[order.prefixes]
        spare = np.bincount(order.prefixes, discounts).astype(np.float32)[order.prefixes]
        backed_off = spare / totals * lower[order.suffixes]
        lower = order.probabilities = (counts - discounts).astype(np.float32) / totals + backed_off
        order.gains = (order.counts - ONE_OFF_DISCOUNT).astype(np.float32) * np.log(lower / backed_off)


def prune(orders: list[Order], size: int) -> list[Bools]:
    """Keep about `size` n-grams beyond the unigrams, each with its prefix and its suffix."""
    for higher, lower in zip(orders[:1:-1], orders[-2:0:-1], strict=True):
        np.maximum.at(lower.gains, higher.prefixes, higher.gains)
        np.maximum.at(lower.gains, higher.suffixes, higher.gains)
    gains = np.concatenate([order.gains for order in orders[1:]])
    floor = np.partition(gains, -size)[-size] if size < len(gains) else -np.inf
    return [np.ones(len(orders[0].words), bool), *(order.gains > floor for order in orders[1:])]


def backoff_weights(lower: Order, higher: Order, kept: Bools) -> Floats:
    """Log weights that make each context's probabilities sum to one again."""
    prefixes, size = higher.prefixes[kept], len(lower.words)
    left = 1 - np.bincount(prefixes, higher.probabilities[kept], size)
    left_below = 1 - np.bincount(prefixes, lower.probabilities[higher.suffixes[kept]], size)
    weights: Floats = np.log(np.maximum(left, 1e-6) / np.maximum(left_below, 1e-6)).astype(np.float32)
    return weights


def quantise(values: Floats) -> tuple[Array, Floats]:
    """One byte a value, and the evenly spaced levels that the bytes stand for. Zero stays exact."""
    low, high = float(values.min(initial=-1)), float(values.max(initial=0))
    step = (high - low) / (LEVELS - 2)
    first = np.floor(low / step)
    return (np.rint(values / step) - first).astype(np.uint8), ((first + np.arange(LEVELS)) * step).astype(np.float32)


def _spell_out(orders: list[Order], rows: Ints) -> Array:
    columns = []
    for order in reversed(orders):
        columns.append(order.words[rows])
        rows = order.prefixes[rows]
    return np.stack(columns[::-1], axis=1)


def train_ngrams(corpus: Corpus, order: int, words: int, ngrams: int) -> dict[str, Array]:
    """The arrays of an `NgramModel` with at most that many words and n-grams; an n-gram takes about 5 bytes."""
    vocabulary, stream = choose_vocabulary(corpus, words)
    orders = count_orders(stream, len(vocabulary), order)
    smooth(orders)
    kept = prune(orders, ngrams)
    arrays = nest("words", build_vocabulary(vocabulary)) | {
        "frequencies": np.log(np.maximum(orders[0].counts, 1) / len(stream)).astype(np.float16),
        "unigrams": np.log(orders[0].probabilities),
        "unigram_backoffs": backoff_weights(orders[0], orders[1], kept[1]),
    }
    all_levels, backoff_levels = [], []
    for length in range(2, order + 1):
        current, rows = orders[length - 1], np.flatnonzero(kept[length - 1])
        codes, levels = quantise(np.log(current.probabilities[rows]))
        table, slots = build_table(ngram_keys(_spell_out(orders[:length], rows)), codes)
        all_levels.append(levels)
        if length < order:
            table["backoffs"] = np.zeros(len(table["cells"]), np.uint8)
            table["backoffs"][slots], levels = quantise(backoff_weights(current, orders[length], kept[length])[rows])
            backoff_levels.append(levels)
        arrays |= nest(f"order{length}", table)
    return arrays | {"levels": np.array(all_levels), "backoff_levels": np.array(backoff_levels, np.float32)}
