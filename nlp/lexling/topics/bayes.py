"""Complement naive Bayes with additive smoothing, learnt from a few example documents for each label."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from lexling.arrays import Array, Floats, Ints
from lexling.errors import LexlingError
from lexling.models.linear import softmax
from lexling.topics.index import Index
from lexling.topics.matrix import Matrix, file_matrix, unit_rows
from lexling.topics.terms import rarity

SMOOTHING = 0.07  # in the units of a document's vector, which has length one
SHARPNESS = np.geomspace(0.25, 10, 17)
GUESS_WEIGHT = 0.3  # what a classified document teaches, beside an example
FEWEST_TO_LEARN_FROM = 50
HUMILITY = 0.5  # a model that has learnt from its own guesses is too sure of them
DECIDING_WORDS = 6


@dataclass(frozen=True, slots=True)
class Verdict:
    """`words` did most to put `label` ahead of the runner-up. Without any, the label is only a guess."""

    path: str
    label: str
    probability: float
    words: tuple[str, ...]


def labels_by_folder(examples: Index, root: Path) -> dict[str, str]:
    """Each example's label is its folder right under `root`. A file in `root` itself, such as a README, has none."""
    places = {path: Path(path).relative_to(root).parts for path in examples.paths}
    return {path: parts[0] for path, parts in places.items() if len(parts) > 1}


def _complements(by_label: Floats) -> Floats:
    """The smoothed weight of each term under all labels but one; zeros for a term that no label has."""
    totals = by_label.sum(axis=1, keepdims=True)
    sizes = (totals - by_label).sum(axis=0)
    # Smoothing in proportion to size keeps a word that neither of two labels has from favouring the smaller.
    complements: Floats = (totals - by_label + SMOOTHING * sizes / sizes.mean()) * (totals > 0)
    return complements


def _weights(by_label: Floats) -> Array:
    """A term speaks for a label as much as it is unlikely under the others."""
    complements = _complements(by_label)
    likelihoods: Floats = np.where(complements > 0, complements / complements.sum(axis=0), 1)
    return -np.log(likelihoods)


def _rows(vectors: Matrix) -> Iterator[tuple[Ints, Floats]]:
    return ((vectors.indices[start:end], vectors.data[start:end]) for start, end in pairwise(vectors.indptr.tolist()))


def _held_out_scores(examples: Matrix, truth: Floats) -> Floats:
    """Each example's scores under a model of the other examples."""
    complements, spread = _complements(examples.T @ truth), np.bincount(examples.indices)
    sizes, scores = complements.sum(axis=0), []
    for (terms, values), own_label in zip(_rows(examples), truth, strict=True):
        own = values[:, None] * (1 - own_label)
        scores.append((values * (spread[terms] > 1)) @ np.log((sizes - own.sum(axis=0)) / (complements[terms] - own)))
    return np.array(scores)


def _sharpness(scores: Floats, truth: Floats) -> float:
    """The factor on scores that gives the best probabilities to the examples."""
    doubt = 1 / (len(truth) + 2)  # a handful of examples cannot prove certainty
    targets = truth * (1 - doubt) + doubt / truth.shape[1]
    return float(max(SHARPNESS, key=lambda factor: (targets * np.log(softmax(scores * factor) + 1e-12)).sum()))


def classify(examples: Index, labels: Mapping[str, str], documents: Index, alone: bool = False) -> list[Verdict]:
    """A verdict for each document, by path. `labels` gives the label of each example's path.

    Unless `alone` is set, many documents teach one another the words that the examples lack, in one round of EM.
    """
    examples = examples.updated([], removed=set(examples.paths) - labels.keys())
    given = [labels[examples.paths[file]] for file in examples.files_by_path]
    names = sorted(set(given))
    if len(names) < 2:
        raise LexlingError("the examples need at least two labels, each a folder of documents")
    terms = np.union1d(examples.vocabulary()[0], documents.vocabulary()[0])
    words = [own or other for own, other in zip(examples.words_for(terms), documents.words_for(terms), strict=True)]
    emphasis = np.clip(rarity(words) - 2, 1, 8)  # function words keep some weight, since they tell authors apart
    known, unknown = (unit_rows(file_matrix(index, terms), emphasis) for index in (examples, documents))
    truth = np.eye(len(names))[np.searchsorted(names, given)]
    by_label = np.asarray(known.T @ truth)
    if not (sizes := by_label.sum(axis=0)).all():
        raise LexlingError(f"the examples of {names[sizes.argmin()]} have no words")
    sharpness = _sharpness(_held_out_scores(known, truth), truth)
    if not alone and documents.file_count >= FEWEST_TO_LEARN_FROM:
        guesses: Array = softmax(np.asarray(unknown @ _weights(by_label)) * SHARPNESS[-1])
        by_label += GUESS_WEIGHT * (unknown.T @ guesses)
        sharpness *= HUMILITY
    weights, verdicts = _weights(by_label), []
    for file, (own, values) in zip(documents.files_by_path, _rows(unknown), strict=True):
        probabilities = softmax(values @ weights[own] * sharpness)
        best, second = np.argsort(-probabilities, kind="stable")[:2].tolist()
        margins = values * (weights[own, best] - weights[own, second])
        strongest = np.argsort(-margins, kind="stable")[:DECIDING_WORDS]
        deciding = tuple(words[term] for term in own[strongest[margins[strongest] > 0]].tolist())
        verdicts.append(Verdict(documents.paths[file], names[best], float(probabilities[best]), deciding))
    return verdicts
