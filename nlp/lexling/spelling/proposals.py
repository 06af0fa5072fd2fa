"""What detectors hand to the decision, and the decision itself."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lexling.arrays import Floats, Ints, indices, run_starts
from lexling.models.network import Network
from lexling.spelling.findings import Rule

MOST_SUGGESTIONS = 5
LEAST_SUGGESTED_SHARE = 0.003
SURE = 0.9


class Proposals(NamedTuple):
    """Corrections to consider, in token order.

    Number `n` puts the n-gram ids `meant[n]`, one and NO_WORD or two, in place of `width` tokens from `tokens[n]` on.
    """

    tokens: Ints
    width: int
    meant: Ints
    least_gains: Floats  # what each must gain in n-grams to be worth weighing
    features: Floats  # the detector's own, a row for each feature
    bonuses: Floats  # log odds added to the network's
    replacement: Callable[[int], str]  # its text, before it takes the writer's capitals
    rule: Callable[[int], Rule] = lambda _: "misspelling"
    # Whether, given its gain in n-grams, it may be applied without asking when the network is certain.
    is_safe: Callable[[int, float], bool] = lambda *_: False


class Shortlist(NamedTuple):
    """The proposals that gain enough, by their numbers, each with its gain and a row of all its features."""

    proposals: Proposals
    numbers: Ints
    gains: Floats
    features: Floats


class Verdict(NamedTuple):
    """The log odds that these tokens are a mistake, and whether the first replacement may be applied unasked."""

    token: int
    width: int
    rule: Rule
    replacements: tuple[str, ...]
    odds: float
    sure: bool = False


def weigh(tokens: Ints, scores: Floats) -> tuple[Ints, Floats]:
    """Where each token's rows start, and the log odds that one of them is right rather than the text as typed."""
    starts = run_starts(tokens)
    return starts, np.logaddexp.reduceat(scores, starts)


def decide(shortlist: Shortlist, network: Network, least_odds: float) -> Iterator[Verdict]:
    """The network gives each proposal its log odds against leaving the text alone."""
    proposals, numbers = shortlist.proposals, shortlist.numbers
    scores = network(shortlist.features)[:, 0] + proposals.bonuses[numbers]
    starts, all_odds = weigh(proposals.tokens[numbers], scores)
    bounds = [*starts.tolist(), len(scores)]
    for group in indices(all_odds > least_odds).tolist():
        odds = all_odds.item(group)
        rows = sorted(range(bounds[group], bounds[group + 1]), key=scores.item, reverse=True)[:MOST_SUGGESTIONS]
        likely = [numbers.item(row) for row in rows if math.exp(scores.item(row) - odds) > LEAST_SUGGESTED_SHARE]
        texts, best = tuple(dict.fromkeys(map(proposals.replacement, likely))), likely[0]
        certainty = math.exp(scores.item(rows[0]) - odds) / (1 + math.exp(-odds))
        sure = certainty > SURE and proposals.is_safe(best, shortlist.gains.item(rows[0]))
        yield Verdict(proposals.tokens.item(best), proposals.width, proposals.rule(best), texts, odds, sure)
