"""Extract phrase pairs from aligned text, score them and choose those worth their bytes."""

from dataclasses import dataclass

import numpy as np

from lexling.arrays import Array, Bools, Floats, Hashes, Ints, best_of_each
from lexling.models.hashing import combine, scramble
from lexling.translation.table import LONGEST_PHRASE, SHIFTS, unpack
from lexling.translation.words import MOST_WORDS, NO_WORD

DICTIONARY_USES = 3.0  # what a dictionary's opinion of a word counts for, against uses in the text
LEAST_WORD_PROBABILITY = 1e-4
MOST_TRANSLATIONS = 12


@dataclass(frozen=True)
class Text:
    """One side of the aligned text, as word ids. NO_WORD stands for whatever may not be part of a phrase."""

    ids: Ints
    sentences: Ints
    links: Ints  # this side's place in each link

    def aligned(self) -> Bools:
        return np.bincount(self.links, minlength=len(self.ids)) > 0

    def phrases(self) -> Hashes:
        """Row `n`: the phrase of `n + 1` words from each place, or 0 where there is none."""
        ids, rows = self.ids.astype(np.uint64), []
        phrases, valid = np.zeros_like(ids), np.ones(len(ids), bool)
        for offset, shift in enumerate(SHIFTS):
            words = np.roll(ids, -offset)
            valid &= (words != NO_WORD) & (np.roll(self.sentences, -offset) == self.sentences)
            valid[len(ids) - offset :] = False
            phrases = phrases | words << np.uint64(shift)
            rows.append(phrases * valid)
        return np.stack(rows)

    def reaches(self, other: "Text") -> tuple[Ints, Ints]:
        """Row `n`: the first and the last place on the other side that the `n + 1` words from each place link to."""
        low, high = np.full(len(self.ids), 2**30, np.int32), np.full(len(self.ids), -1, np.int32)
        np.minimum.at(low, self.links, other.links.astype(np.int32))
        np.maximum.at(high, self.links, other.links.astype(np.int32))
        lows, highs = (np.stack([np.roll(edge, -n) for n in range(LONGEST_PHRASE)]) for edge in (low, high))
        return np.minimum.accumulate(lows), np.maximum.accumulate(highs)


@dataclass(frozen=True)
class Pairs:
    """Distinct phrase pairs. Arrays with two rows have the foreign side, or the direction into English, first."""

    phrases: Hashes
    uses: Array
    priors: Floats  # a dictionary's probabilities, or 0

    def __getitem__(self, rows: Array) -> "Pairs":
        return Pairs(self.phrases[:, rows], self.uses[rows], self.priors[:, rows])


def pair_keys(foreign: Hashes, english: Hashes) -> Hashes:
    return combine(scramble(foreign), english)


def look_up(keys: Array, values: Floats, wanted: Array, missing: float) -> Floats:
    order, asked = np.argsort(keys), np.argsort(wanted)
    rows = np.empty(len(wanted), np.int64)
    rows[asked] = order[np.searchsorted(keys[order], wanted[asked]).clip(max=len(keys) - 1)]
    return np.where(keys[rows] == wanted, values[rows], missing)


def totals(groups: Array, values: Array) -> Array:
    """For each value, the sum of its group."""
    numbers = np.unique(groups, return_inverse=True)[1]
    return np.bincount(numbers, values)[numbers]


def _among_best(groups: Array, values: Floats) -> Bools:
    kept = np.zeros(len(groups), bool)
    kept[best_of_each(groups, values, MOST_TRANSLATIONS)] = True
    return kept


def merge(*parts: Pairs) -> Pairs:
    phrases = np.concatenate([part.phrases for part in parts], axis=1)
    numbers = np.unique(pair_keys(*phrases), return_inverse=True)[1]
    examples = np.empty(numbers.max() + 1, np.int64)
    examples[numbers] = np.arange(len(numbers))
    uses, priors = np.concatenate([part.uses for part in parts]), np.hstack([part.priors for part in parts])
    return Pairs(phrases[:, examples], np.bincount(numbers, uses), np.stack([np.bincount(numbers, p) for p in priors]))


def extract(foreign: Text, english: Text, weights: Floats) -> Pairs:
    """Every pair of spans that no link leaves, with up to one more unaligned English word at each end."""
    (lows, highs), (back_lows, back_highs) = foreign.reaches(english), english.reaches(foreign)
    foreign_phrases, english_phrases, free = foreign.phrases(), english.phrases(), ~english.aligned()
    extra, starts = np.nonzero((foreign_phrases > 0) & (highs >= 0) & (highs - lows < LONGEST_PHRASE))
    low, high = lows[extra, starts], highs[extra, starts]
    closed = (back_lows[high - low, low] >= starts) & (back_highs[high - low, low] <= starts + extra)
    extra, starts, low, high = extra[closed], starts[closed], low[closed], high[closed]
    parts = []
    for before, after in ((0, 0), (1, 0), (0, 1), (1, 1)):
        width = high - low + before + after
        valid = (width < LONGEST_PHRASE) & (free[low - 1] | (not before)) & (free[(high + 1) % len(free)] | (not after))
        phrases = np.stack([foreign_phrases[extra, starts], english_phrases[width % LONGEST_PHRASE, low - before]])
        valid &= phrases[1] > 0
        uses = weights[foreign.sentences[starts[valid]]] / (1 + before + after)
        parts.append(Pairs(phrases[:, valid], uses, np.zeros((2, len(uses)), np.float32)))
    return merge(*parts)


def probabilities(pairs: Pairs) -> Floats:
    """Rare pairs are discounted, and the dictionary fills in where the text says little."""
    rows = []
    for sources, priors in zip(pairs.phrases, pairs.priors, strict=True):
        opinions = DICTIONARY_USES * priors
        discounted = pairs.uses**2 / (pairs.uses + 0.7)
        rows.append((discounted + opinions + 1e-3) / (totals(sources, pairs.uses + opinions) + 0.3))
    scores: Floats = np.log(np.stack(rows))
    return scores


class WordTranslations:
    """P(target word | source word) in one direction, from the links and from the dictionary's single words."""

    def __init__(self, source: Text, target: Text, weights: Floats, words: Ints, priors: Floats) -> None:
        """`words` has the source and the target word of each dictionary pair."""
        shares = weights[source.sentences[source.links]] / np.bincount(source.links)[source.links]
        loose = [~text.aligned() for text in (source, target)]
        codes = [
            source.ids[source.links].astype(np.int64) * MOST_WORDS + target.ids[target.links],
            words[0].astype(np.int64) * MOST_WORDS + words[1],
            source.ids[loose[0]].astype(np.int64) * MOST_WORDS,
        ]
        self._codes, numbers = np.unique(np.concatenate(codes), return_inverse=True)
        amounts = [shares, DICTIONARY_USES * priors, weights[source.sentences[loose[0]]]]
        counts = np.bincount(numbers, np.concatenate(amounts))
        self._probabilities = counts / (totals(self._codes // MOST_WORDS, counts) + 0.3)
        unaligned = np.bincount(target.ids[loose[1]], weights[target.sentences[loose[1]]], MOST_WORDS)
        self._unaligned = unaligned / unaligned.sum()

    def score(self, sources: Hashes, targets: Hashes) -> Floats:
        """The log-probability of each target phrase, each word explained by its best source word or by none."""
        source, target = unpack(sources).astype(np.int64), unpack(targets)
        cells = (source[:, :, None] != NO_WORD) & (target[:, None, :] != NO_WORD)
        grid = np.zeros(cells.shape, np.float32)
        codes = (source[:, :, None] * MOST_WORDS + target[:, None, :])[cells]
        grid[cells] = look_up(self._codes, self._probabilities, codes, 0)
        best = np.maximum(grid.max(axis=1), np.maximum(self._unaligned[target] / 2, LEAST_WORD_PROBABILITY))
        scores: Floats = (np.log(best) * (target != NO_WORD)).sum(axis=1)
        return scores


def lengths_of(phrases: Hashes) -> Ints:
    lengths: Ints = np.sum([phrases << np.uint64(shift) != 0 for shift in SHIFTS], axis=0)
    return lengths


def _composed(pairs: Pairs, scores: Floats) -> Floats:
    """The best score with which two shorter pairs, in order, give each pair."""
    keys, best, lengths = pair_keys(*pairs.phrases), np.full(len(scores), -np.inf), lengths_of(pairs.phrases)
    for cuts in np.ndindex(LONGEST_PHRASE - 1, LONGEST_PHRASE - 1):
        cut = np.array(cuts)[:, None] + 1
        rows = np.flatnonzero((lengths > cut).all(axis=0))
        phrases, bits = pairs.phrases[:, rows], (16 * cut).astype(np.uint64)
        heads, tails = phrases >> (64 - bits) << (64 - bits), phrases << bits
        halves = look_up(keys, scores, np.concatenate([pair_keys(*heads), pair_keys(*tails)]), -np.inf)
        best[rows] = np.maximum(best[rows], halves.reshape(2, -1).sum(axis=0))
    return best


def worth(pairs: Pairs, scores: Floats, wanted: Bools) -> Floats:
    """How much translation would lose without each pair, after Zens, Stanton and Xu's entropy-based pruning.

    `scores` has the rows of an `Entry`. `wanted` says in which of the two directions each pair may be used.
    """
    lengths = lengths_of(pairs.phrases)
    usable = wanted & np.stack([_among_best(pairs.phrases[n], scores[n] + scores[2 + n] / 4) for n in (0, 1)])
    likelihood = np.where(usable & (scores[:2] > -5.5), scores[:2], -np.inf).max(axis=0)
    surprise = (scores[:2].mean(axis=0) - _composed(pairs, scores[:2].mean(axis=0))).clip(0.15, 2)
    fidelity = np.exp((scores[2:] / lengths[::-1]).mean(axis=0) / 2)
    repeats = pairs.uses**3 / (pairs.uses + 2) ** 2
    novelty = np.where(lengths.sum(axis=0) == 2, 30, surprise * np.where(lengths.min(axis=0) == 1, 1.5, 1))
    values: Floats = repeats * novelty * fidelity * np.exp(likelihood / 3)
    return values


def sentence_numbers(bounds: Ints) -> Ints:
    return np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))
