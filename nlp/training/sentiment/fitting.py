"""Fits the weights of `lexling.sentiment.classifier` by L-BFGS, under Gaussian priors."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from lexling.arrays import Floats, Ints
from lexling.models.linear import softmax
from lexling.sentiment.classifier import AXES

Matrix: TypeAlias = "csr_array[np.float32]"
Loss: TypeAlias = Callable[[Sequence[Floats]], tuple[float, Sequence[Floats]]]

STEPS = 45
CURVATURE = 0.15  # a typical p(1 - p)
# The prior standard deviations of a register's vote, a shared weight, what a register adds, and the map from meanings.
VOTE_SPREAD, SHARED_SPREAD, REGISTER_SPREAD, MEANING_SPREAD = 0.25, 0.21, 0.18, 0.7


def _minimise(loss: Loss, spreads: Sequence[float], curvatures: Sequence[Floats]) -> list[Floats]:
    """The most probable parameters. `curvatures` has their shapes; rescaling by it makes L-BFGS converge quickly."""
    precisions = np.concatenate([np.full(it.size, spread**-2) for it, spread in zip(curvatures, spreads, strict=True)])
    scales = (precisions + CURVATURE * np.concatenate([it.ravel() for it in curvatures])) ** -0.5
    edges = np.cumsum([it.size for it in curvatures])[:-1]

    def unpack(scaled: Floats) -> list[Floats]:
        parts = np.split((scaled * scales).astype(np.float32), edges)
        return [part.reshape(like.shape) for part, like in zip(parts, curvatures, strict=True)]

    def objective(scaled: Floats) -> tuple[float, Floats]:
        value, gradients = loss(unpack(scaled))
        pull = scaled * scales * precisions
        return value + pull @ (scaled * scales) / 2, (np.concatenate([it.ravel() for it in gradients]) + pull) * scales

    start = np.zeros(len(scales))
    return unpack(minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS, "maxcor": 6}).x)


def _cross_entropy(scores: Floats, targets: Floats) -> tuple[float, Floats]:
    probabilities = softmax(scores)
    loss = -(targets * np.log(probabilities + 1e-12)).sum(dtype=np.float64)
    return float(loss), probabilities * targets.sum(axis=1, keepdims=True) - targets


def fit_votes(common: Matrix, targets: Floats) -> Floats:
    """Weights that tell the registers apart. A row of `targets` sums to its text's weight."""

    def loss(parameters: Sequence[Floats]) -> tuple[float, list[Floats]]:
        value, errors = _cross_entropy(common @ parameters[0], targets)
        return value, [common.T @ errors]

    curvature = common.power(2).T @ targets.sum(axis=1, keepdims=True)
    return _minimise(loss, [VOTE_SPREAD], [np.tile(curvature, targets.shape[1])])[0]


def fit_sentiment(
    every: Matrix, common: Matrix, shares: Floats, targets: Floats, meanings: Floats, groups: Sequence[Ints]
) -> tuple[Floats, Floats]:
    """Shared weights for every feature, and each register's additions for the common features.

    In each group, the feature `group[n]` is about the word with the vector `meanings[n]`. Its weights are drawn towards
    a linear function of that vector, so that an unseen word gets those of its synonyms.
    """
    weights, width = targets.sum(axis=1), len(AXES)
    pooled = every[:, groups[0]] @ meanings
    meanings = meanings @ np.linalg.eigh(pooled.T @ pooled)[1]  # uncorrelated directions can be rescaled one by one

    def shared(own: Floats, maps: Floats) -> Floats:
        total = own.copy()
        for group, mapping in zip(groups, maps, strict=True):
            total[group] += meanings @ mapping
        return total

    def loss(parameters: Sequence[Floats]) -> tuple[float, list[Floats]]:
        own, maps, added = parameters
        mixed = np.einsum("nr,nra->na", shares, (common @ added).reshape(len(shares), -1, width))
        value, errors = _cross_entropy((every @ shared(own, maps) + mixed) @ AXES, targets)
        errors = errors @ AXES.T
        gradient = np.asarray(every.T @ errors)
        by_register = np.asarray(common.T @ (shares[:, :, None] * errors[:, None]).reshape(len(shares), -1))
        return value, [gradient, np.stack([meanings.T @ gradient[group] for group in groups]), by_register]

    curvatures = [
        np.repeat((every.power(2).T @ weights)[:, None], width, 1),
        np.repeat(np.stack([weights @ (every[:, group] @ meanings) ** 2 for group in groups])[:, :, None], width, 2),
        np.repeat(common.power(2).T @ (shares**2 * weights[:, None]), width, 1),
    ]
    own, maps, added = _minimise(loss, [SHARED_SPREAD, MEANING_SPREAD, REGISTER_SPREAD], curvatures)
    return shared(own, maps), added
