"""A small recurrent (LSTM) next-word model. It sees further back than n-grams do, and knows which words are alike."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from lexling.arrays import Array, Floats
from lexling.lm.ngrams import UNKNOWN
from lexling.lm.vectors import WordVectors, english_vectors
from lexling.models.store import Model, load_model

LEAST_CONTEXT = 24
RESTART = 32  # the window moves in jumps, so that most keystrokes reuse all of its states
BLOCK = 500
HALF_BYTE_ZERO = np.float32(7.5)  # the learned parts are stored two to a byte

State = tuple[Floats, Floats]  # the hidden values and the cells


def _matrix(model: Model, name: str) -> Floats:
    matrix: Floats = model[f"{name}.codes"] * model[f"{name}.scales"][:, None]
    return matrix


def sigmoid(values: Floats) -> Floats:
    squashed: Floats = np.tanh(values * 0.5) * 0.5 + 0.5
    return squashed


class RecurrentModel:
    """Words are the n-gram model's ids. Each is embedded by its word vector; the commonest add a learned part."""

    def __init__(self, model: Model, vectors: WordVectors) -> None:
        self._vectors = vectors
        self._lift, self._capital = model["lift"].astype(np.float32), model["capital"]
        self._biases, self._gate_biases = model["biases"].astype(np.float32), model["gate_biases"]
        self._input, self._recurrent = _matrix(model, "input"), _matrix(model, "recurrent")
        self._output, self._case_output = _matrix(model, "output"), _matrix(model, "case_output")
        own, own_scales = model["own.codes"], model["own.scales"][:, None]
        self._blocks = [slice(start, start + BLOCK) for start in range(0, len(own), BLOCK)]
        # As bytes, the table takes a quarter of the memory, and a block at a time is as fast to multiply.
        self._common, self._scales = np.empty((len(own), len(self._capital)), np.int8), np.empty(len(own), np.float32)
        for block in self._blocks:
            halves = np.hstack([own[block] >> 4, own[block] & 15]) - HALF_BYTE_ZERO
            rows = halves * own_scales[block] + vectors.take(np.arange(len(own))[block]) @ self._lift
            self._scales[block] = np.abs(rows).max(axis=1) / 127
            self._common[block] = np.rint(rows / self._scales[block, None])

    def _known(self, ids: Array) -> Array:
        return np.where(ids < len(self._vectors), ids, UNKNOWN)

    def _embed(self, ids: Array) -> Floats:
        ids = self._known(ids)
        rows: Floats = self._common.take(ids, axis=0, mode="clip") * self._scales.take(ids, mode="clip")[..., None]
        if (rare := ids >= len(self._common)).any():
            rows[rare] = self._vectors.take(ids[rare]) @ self._lift
        return rows

    def read(self, ids: Array, capitals: Array, state: State | None = None) -> list[State]:
        """The state after each word. Several texts are read at once if each is a column."""
        size = self._recurrent.shape[1]
        hidden, cells = state or (np.zeros(size, np.float32), np.zeros(size, np.float32))
        states = []
        for gates in (self._embed(ids) + capitals[..., None] * self._capital) @ self._input.T + self._gate_biases:
            gates += hidden @ self._recurrent.T
            parts = gates.reshape(*ids.shape[1:], 4, size).swapaxes(0, -2)
            enter, keep, _, show = sigmoid(parts)
            cells = keep * cells + enter * np.tanh(parts[2])
            hidden = show * np.tanh(cells)
            states.append((hidden, cells))
        return states

    def _common_logits(self, outputs: Floats) -> Floats:
        products = np.concatenate([outputs @ self._common[block].astype(np.float32).T for block in self._blocks], -1)
        logits: Floats = products * self._scales + self._biases[: len(self._common)]
        return logits

    def common_scores(self, hidden: Floats) -> tuple[Floats, float]:
        """The log probabilities of the commonest words, and the normaliser to give to `scores`."""
        logits = self._common_logits(self._output @ hidden)
        highest = logits.max()
        normaliser = float(highest + np.log(np.exp(logits - highest).sum()))
        return logits - normaliser, normaliser

    def scores(self, hidden: Floats, normaliser: float, ids: Array) -> Floats:
        """Log probabilities. A word without a vector gets that of all such words together."""
        scores: Floats = self._embed(ids) @ (self._output @ hidden) + self._biases[self._known(ids)] - normaliser
        return scores

    def score_texts(self, state: State, ids: Array, capitals: Array) -> Floats:
        """The log probability of each word of texts, one a column, that all go on from one state."""
        first = np.broadcast_to(state[0], (ids.shape[1], len(state[0])))
        outputs = np.array([first, *(state[0] for state in self.read(ids[:-1], capitals[:-1], state))]) @ self._output.T
        totals = np.exp(self._common_logits(outputs.reshape(ids.size, -1))).sum(axis=1).reshape(ids.shape)
        scores: Floats = (self._embed(ids) * outputs).sum(axis=2) + self._biases[self._known(ids)] - np.log(totals)
        return scores

    def capital_shifts(self, hidden: Floats, ids: Array) -> Floats:
        """How much this place adds to each word's log odds of a capital."""
        return self._embed(ids) @ (self._case_output @ hidden)


class Reader:
    """Runs the model over the end of a text, and keeps its states for the next keystroke."""

    def __init__(self) -> None:
        self._words: Sequence[tuple[int, bool]] = []
        self._states: list[State] = []

    def hidden_after(self, ids: Array, capitals: Array) -> Floats:
        start = max(len(ids) - LEAST_CONTEXT, 0) // RESTART * RESTART
        words = list(zip(ids[start:].tolist(), capitals[start:].tolist(), strict=True))
        same = [old == new for old, new in zip(self._words, words, strict=False)]
        states = self._states[: [*same, False].index(False)]
        if len(states) < len(words):
            start += len(states)
            states += english_recurrent().read(ids[start:], capitals[start:], states[-1] if states else None)
            self._words, self._states = words, states
        return states[-1][0]


@cache
def english_recurrent() -> RecurrentModel:
    return RecurrentModel(load_model("completion/recurrent"), english_vectors())
