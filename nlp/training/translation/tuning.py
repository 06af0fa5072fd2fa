"""Choose the decoder's weights on development sentences: the highest expected chrF over its best translations."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

from lexling.arrays import Floats, bounds_of
from lexling.markup.reader import read_prose
from lexling.models.store import model_path, write_model
from lexling.text.cache import batches
from lexling.translation.candidates import Feature
from lexling.translation.decoder import decode
from lexling.translation.direction import Direction, blend_of, weight_rows
from lexling.translation.installed import ENGLISH
from lexling.translation.languages import language
from lexling.translation.lattice import Lattice, Step
from lexling.translation.reading import sentences_of
from lexling.translation.rendering import Renderer
from lexling.translation.sentence import UNITS_AT_ONCE
from lexling.translation.table import Phrase
from lexling.translation.units import LONGEST_PART, Stretch, Unit
from training.translation.chrf import chrf, statistics
from training.translation.parallel import SETTINGS, read_pairs

ROUNDS = 2
PATHS, KEPT_PATHS = 120, 35
STEPS, RATE = 120, 0.03
PULL = 0.15  # towards the starting weights, in chrF points
LONGEST_RATIO = 1.01  # chrF favours recall, and would otherwise reward padding


@dataclass
class Example:
    units: list[Unit]
    reference: str
    group: int  # each file counts alike
    seen: set[str] = field(default_factory=set)
    features: list[Floats] = field(default_factory=list)
    statistics: list[Floats] = field(default_factory=list)


def read_examples(direction: Direction, files: Sequence[Sequence[tuple[str, str]]]) -> list[Example]:
    examples = []
    for group, pairs in enumerate(files):
        for source, reference in pairs:
            prose = read_prose(source, "text")
            stretches = [Stretch(prose, *paragraph) for paragraph in prose.paragraphs()]
            found = [units for _, units in sentences_of(stretches, direction.source)]
            if len(found) == 1 and len(found[0]) <= LONGEST_PART:
                examples.append(Example(found[0], reference, group))
    return examples


def _add_translations(direction: Direction, example: Example, lattice: Lattice, number: int) -> Floats:
    """Returns the statistics of the very best."""
    found: dict[Phrase, tuple[list[int], list[Step]]] = {}
    for path in islice(lattice.paths(number), PATHS):
        steps = lattice.steps(number, path)
        found.setdefault(tuple(word for step in steps for word in step.words), (path, steps))
        if len(found) == KEPT_PATHS:
            break
    renderer = Renderer(direction, example.units)
    texts = [renderer.sentence(steps) for _, steps in found.values()]
    rows = statistics(texts, example.reference)
    for text, (path, _), row in zip(texts, found.values(), rows, strict=True):
        if text not in example.seen:
            example.seen.add(text)
            example.features.append(np.outer(blend_of(len(example.units)), lattice.features(number, path)).ravel())
            example.statistics.append(row.ravel())
    best: Floats = rows[0]
    return best


def collect(direction: Direction, examples: Sequence[Example]) -> Floats:
    """Add each example's best translations to its list. Returns each group's statistics for the very best."""
    totals, waiting = np.zeros((examples[-1].group + 1, 6, 3)), iter(examples)
    for batch in batches([example.units for example in examples], UNITS_AT_ONCE):
        lattice = decode(direction, batch)
        for number, example in enumerate(islice(waiting, len(batch))):
            totals[example.group] += _add_translations(direction, example, lattice, number)
    return totals


def _quality(totals: Floats) -> float:
    return chrf(totals) - 600 * max(float(totals[0, 0] / totals[0, 1]) - LONGEST_RATIO, 0) ** 2


def _slopes(totals: Floats) -> Floats:
    nudges = np.eye(totals.size).reshape(-1, *totals.shape)
    return np.array([_quality(totals + nudge) - _quality(totals) for nudge in nudges])


def optimise(examples: Sequence[Example], weights: Floats, anchor: Floats, sharpness: float = 2.0) -> Floats:
    """Gradient ascent by Adam. The weights keep their overall scale, which the search's estimates rely on."""
    sizes = np.array([len(example.features) for example in examples])
    starts, owners = bounds_of(sizes)[:-1], np.repeat(np.arange(len(sizes)), sizes)
    features = np.array([row for example in examples for row in example.features], np.float32)
    features -= (np.add.reduceat(features, starts) / sizes[:, None])[owners]
    rows = np.array([row for example in examples for row in example.statistics], np.float32)
    groups = bounds_of(np.bincount([example.group for example in examples], sizes).astype(int))
    spread = np.tile(np.sqrt((features**2).reshape(len(features), 2, -1).sum(axis=1).mean(axis=0)), 2)
    scale = np.maximum(spread, 0.5) * (spread > 0)
    values, anchor = weights.ravel().copy(), anchor.ravel()
    mean, square = np.zeros_like(values), np.zeros_like(values)
    for step in range(1, STEPS + 1):
        scores = sharpness * (features @ values)
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owners])
        shares, gains = odds / np.add.reduceat(odds, starts)[owners], np.zeros(len(rows), np.float32)
        for low, high in pairwise(groups):
            gains[low:high] = rows[low:high] @ _slopes((shares[low:high] @ rows[low:high]).reshape(-1, 3).astype(float))
        gradient = sharpness * (shares * (gains - np.add.reduceat(shares * gains, starts)[owners])) @ features
        gradient -= PULL * 2 * (values - anchor) * scale**2
        mean, square = 0.8 * mean + 0.2 * gradient, 0.95 * square + 0.05 * gradient**2
        change = RATE * (1 - step / STEPS / 1.2) * mean / (np.sqrt(square / (1 - 0.95**step)) + 1e-6)
        values += (change / np.maximum(scale, 0.5) * (anchor != 0)).astype(np.float32)
        for half, start in zip(values.reshape(2, -1), anchor.reshape(2, -1), strict=True):
            half *= np.linalg.norm(start * scale[: len(Feature)]) / np.linalg.norm(half * scale[: len(Feature)])
    tuned = values.reshape(2, -1)
    tuned[:, Feature.OTHER_SENSE] = weights[:, Feature.OTHER_SENSE]
    return tuned


def development_pairs(folder: Path, direction: Direction) -> list[list[tuple[str, str]]]:
    """Every other news sentence is left out, as the only unseen measure of news that there is."""
    foreign = direction.source if direction.into_english else direction.target
    news, everyday = (read_pairs(folder / kind / f"{foreign.code}-en.dev.tsv.xz") for kind in ("news", "everyday"))
    if direction.into_english:
        return [news[::2], everyday[:320]]
    return [[(english, other) for other, english in pairs] for pairs in (news[::6], everyday[:320])]


def starting_weights(direction: Direction) -> Floats:
    weights = weight_rows({name: (value, value) for name, value in SETTINGS["starting-weights"].items()})
    if not direction.into_english:  # the small model does the work of both
        weights[:, Feature.SMALL_MODEL] += 0.8 * weights[:, Feature.LARGE_MODEL]
    return weights


def tune(direction: Direction, examples: Sequence[Example], anchor: Floats, rounds: int = ROUNDS) -> None:
    """Decode and optimise by turns, and leave the result in the direction. A weight whose anchor is 0 stays 0."""
    for _ in range(rounds):
        scores = [round(chrf(totals), 1) for totals in collect(direction, examples)]
        print(direction.source.code, direction.target.code, *scores, flush=True)
        direction.weights = optimise(examples, direction.weights, anchor)


def tune_language(folder: Path, code: str) -> None:
    foreign, english, weights = language(code), language(ENGLISH), {}
    for direction in [Direction(foreign, english), *[Direction(english, foreign)] * foreign.spaced]:
        anchor = direction.weights = starting_weights(direction)
        tune(direction, read_examples(direction, development_pairs(folder, direction)), anchor)
        columns = direction.weights.T.astype(float).round(3).tolist()
        weights[direction.glossary.name] = {feature.name.lower(): columns[feature] for feature in Feature}
    write_model(model_path(f"translation/{code}"), foreign.model.arrays, {**foreign.model.meta, "weights": weights})
