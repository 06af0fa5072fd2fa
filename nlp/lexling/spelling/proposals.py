"""What detectors hand to the decision, and the decision itself."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lexling.arrays import Array, Bools, Floats, Ints, run_starts
from lexling.models.network import Network
from lexling.spelling.findings import Rule

MOST_SUGGESTIONS = 5
LEAST_SUGGESTED_SHARE = 0.003
SURE = 0.9


@dataclass(frozen=True)
class Proposals:
    """Corrections to consider, in token order. Row `n` replaces `width` tokens from `tokens[n]` on."""

    tokens: Ints
    width: int
    features: Floats
    replacement: Callable[[int], str]  # a row's text, before it takes the writer's capitals
    rule: Callable[[int], Rule]
    bonuses: Floats | float = 0.0  # log odds added to the network's
    safe: Bools | None = None  # rows that may be applied without asking, when the network is certain


@dataclass(frozen=True)
class Verdict:
    """The log odds that these tokens are a mistake, and whether the first replacement may be applied unasked."""

    token: int
    width: int
    rule: Rule
    replacements: tuple[str, ...]
    odds: float
    sure: bool = False


def feature_rows(columns: Sequence[Array]) -> Floats:
    return np.array(columns, np.float32).T


def weigh(tokens: Ints, scores: Floats) -> tuple[Ints, Floats]:
    """Where each token's rows start, and the log odds that one of them is right rather than the text as typed."""
    starts = run_starts(tokens)
    return starts, np.logaddexp.reduceat(scores, starts)


def decide(proposals: Proposals, network: Network, least_odds: float) -> Iterator[Verdict]:
    """The network gives each row its log odds against leaving the text alone."""
    scores = network(proposals.features)[:, 0] + proposals.bonuses
    starts, odds = weigh(proposals.tokens, scores)
    ends = np.append(starts[1:], len(scores))
    for group in np.flatnonzero(odds > least_odds).tolist():
        rows = starts[group] + np.argsort(-scores[starts[group] : ends[group]], kind="stable")[:MOST_SUGGESTIONS]
        shares = np.exp(scores[rows] - odds[group])
        texts = dict.fromkeys(map(proposals.replacement, rows[shares > LEAST_SUGGESTED_SHARE].tolist()))
        best, token = int(rows[0]), int(proposals.tokens[rows[0]])
        certainty = np.exp(scores[best] - np.logaddexp(0, odds[group]))
        sure = bool(proposals.safe is not None and proposals.safe[best] and certainty > SURE)
        yield Verdict(token, proposals.width, proposals.rule(best), tuple(texts), float(odds[group]), sure)
