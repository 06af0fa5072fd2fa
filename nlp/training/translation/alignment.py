"""Word alignment: IBM model 1, then a hidden Markov model, trained in both directions so that they agree.

The method is that of Liang, Taskar and Klein, "Alignment by Agreement". Sentences of like length are padded into
blocks, and every step works on a whole block.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexling.arrays import Array, Floats, Ints

LENGTHS = np.array([4, 6, 8, 10, 12, 15, 18, 22, 27, 33, 40, 50, 64, 80])
BLOCK_CELLS = 400_000
MODEL_1_ROUNDS, MARKOV_ROUNDS = 3, 4
UNALIGNED = 0.15
FARTHEST_JUMP = 8
SMOOTHING = 2  # added to every total, so that a rare word does not explain all its neighbours
LINK_THRESHOLD = 0.42

Sentences = tuple[Ints, Ints]  # word classes from 1, and the bounds of the sentences among them


@dataclass
class Block:
    places: tuple[Ints, Ints]  # for each side, by sentence and position: the word's place in the text, or -1
    words: tuple[Ints, Ints]  # its class, or 0
    cells: Array  # by sentence, foreign position and English position: the number of the pair of classes


def _blocks(sides: tuple[Sentences, Sentences]) -> Iterator[tuple[tuple[Ints, Ints], tuple[Ints, Ints]]]:
    sizes = np.stack([np.searchsorted(LENGTHS, np.diff(bounds)) for _, bounds in sides], axis=1)
    for size in np.unique(sizes[(sizes < len(LENGTHS)).all(axis=1)], axis=0):
        sentences = np.flatnonzero((sizes == size).all(axis=1))
        for part in np.array_split(sentences, len(sentences) * LENGTHS[size].prod() // BLOCK_CELLS + 1):
            places = []
            for (_, bounds), width in zip(sides, LENGTHS[size], strict=True):
                grid = bounds[part, None] + np.arange(width)
                places.append(np.where(grid < bounds[part + 1, None], grid, -1))
            words = [np.where(grid >= 0, side[0][grid], 0) for side, grid in zip(sides, places, strict=True)]
            yield (places[0], places[1]), (words[0], words[1])


def _jump_classes(width: int) -> Ints:
    """From the start and from each position, to each position."""
    jumps = np.arange(width) - np.arange(-1, width)[:, None]
    classes: Ints = jumps.clip(-FARTHEST_JUMP, FARTHEST_JUMP) + FARTHEST_JUMP
    return classes


def markov_posteriors(emissions: Floats, unaligned: Floats, jumps: Floats) -> tuple[Floats, Array]:
    """Forward-backward over (step, sentence, state): each state's posterior, and the expected count of each jump."""
    steps, count, width = emissions.shape
    classes = _jump_classes(width)
    crowding = np.stack([np.bincount(row, minlength=len(jumps))[row] for row in classes])
    moves = (jumps[classes] / crowding).astype(np.float32)
    moves *= (1 - UNALIGNED) / moves.sum(axis=1, keepdims=True)
    positions = np.zeros((steps + 1, count, width + 1), np.float32)  # of the last aligned word
    positions[0, :, 0] = 1
    posteriors, scales = np.empty_like(emissions), np.empty((steps, count, 1), np.float32)
    for step in range(steps):
        arrived = positions[step] @ moves * emissions[step]
        scales[step] = arrived.sum(axis=1, keepdims=True) + unaligned[step]
        posteriors[step] = arrived / scales[step]
        positions[step + 1] = positions[step] * (unaligned[step] / scales[step])
        positions[step + 1, :, 1:] += posteriors[step]
    future, flows = np.ones((count, width + 1), np.float32), np.zeros_like(moves)
    for step in reversed(range(steps)):
        posteriors[step] *= future[:, 1:]
        future /= scales[step]
        onward = emissions[step] * future[:, 1:]
        flows += positions[step].T @ onward
        future = onward @ moves.T + unaligned[step] * future
    return posteriors, np.bincount(classes.ravel(), (flows * moves).ravel(), len(jumps))


class _Generator:
    """One direction: side `side` is generated from the other."""

    def __init__(self, side: int, pairs: Ints, classes: int, hints: Floats) -> None:
        self._side, self._given, self._hints = side, pairs[1 - side], hints
        self._real = (pairs > 0).all(axis=0)
        self._emissions = (self._real * (1 + 30 * hints) / classes).astype(np.float32)
        self._unaligned = np.full(classes, 1 / classes, np.float32)
        self._jumps: Floats = 1 / (1 + np.abs(np.arange(-FARTHEST_JUMP, FARTHEST_JUMP + 1) - 1.0))
        self._unaligned_counts, self._jump_counts = np.zeros(classes), np.zeros(len(self._jumps))

    def posteriors(self, block: Block, markov: bool) -> Floats:
        words = block.words[self._side].T
        emissions = self._emissions[np.ascontiguousarray(block.cells.transpose(1 + self._side, 0, 2 - self._side))]
        unaligned = np.where(words > 0, UNALIGNED * self._unaligned[words], np.float32(1))[:, :, None]
        if markov:
            posteriors, jumps = markov_posteriors(emissions, unaligned, self._jumps)
            self._jump_counts += jumps
        else:
            posteriors = emissions / (emissions.sum(axis=2, keepdims=True) + unaligned * emissions.shape[2])
        left = (1 - posteriors.sum(axis=2)).clip(0)
        self._unaligned_counts += np.bincount(words.ravel(), left.ravel(), len(self._unaligned))
        return posteriors.transpose((1, 2, 0) if self._side else (1, 0, 2))

    def update(self, counts: Floats) -> None:
        counts = (counts + self._hints + 1e-4) * self._real
        totals = np.bincount(self._given, counts) + SMOOTHING
        self._emissions = (counts / totals[self._given]).astype(np.float32)
        self._unaligned_counts[0] = 0
        self._unaligned = ((self._unaligned_counts + 0.01) / self._unaligned_counts.sum()).astype(np.float32)
        if self._jump_counts.any():
            self._jumps = self._jump_counts / self._jump_counts.sum() + 0.002
        self._unaligned_counts[:], self._jump_counts[:] = 0, 0


def align(foreign: Sentences, english: Sentences, hints: Array) -> Ints:
    """Links as two rows, of foreign and of English places. `hints` has two rows of classes that likely match."""
    classes = int(max(foreign[0].max(), english[0].max(), hints.max(initial=0))) + 1
    blocks, local_pairs = [], []
    for places, words in _blocks((foreign, english)):
        codes = words[0][:, :, None].astype(np.int64) * classes + words[1][:, None, :]
        distinct, cells = np.unique(codes, return_inverse=True)
        local_pairs.append(distinct)
        blocks.append(Block(places, words, cells.reshape(codes.shape)))
    codes = np.unique(np.concatenate(local_pairs))
    numbers: list[Ints] = [np.searchsorted(codes, distinct) for distinct in local_pairs]
    local_cells: list[Ints] = [block.cells.astype(np.int32) for block in blocks]
    for block, number, local in zip(blocks, numbers, local_cells, strict=True):
        block.cells = number.astype(np.int32)[local]
    pairs = np.stack(np.divmod(codes, classes))
    hinted = (np.isin(codes, hints[0].astype(np.int64) * classes + hints[1]) | (pairs[0] == pairs[1])) * 1.0
    first, second = (_Generator(side, pairs, classes, hinted) for side in (0, 1))
    for round_ in range(MODEL_1_ROUNDS + MARKOV_ROUNDS):
        counts = np.zeros(len(codes))
        for block, number, local in zip(blocks, numbers, local_cells, strict=True):
            markov = round_ >= MODEL_1_ROUNDS
            agreed = first.posteriors(block, markov) * second.posteriors(block, markov)
            counts[number] += np.bincount(local.ravel(), (agreed if markov else np.sqrt(agreed)).ravel(), len(number))
        first.update(counts)
        second.update(counts)
    links = []
    for block in blocks:
        mean = (first.posteriors(block, True) + second.posteriors(block, True)) / 2
        sentences, rows, columns = np.nonzero(mean > LINK_THRESHOLD)
        links.append(np.stack([block.places[0][sentences, rows], block.places[1][sentences, columns]]))
    return np.concatenate(links, axis=1)
