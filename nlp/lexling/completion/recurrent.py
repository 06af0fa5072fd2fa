"""A small recurrent (LSTM) next-word model. It sees further back than n-grams do, and knows which words are alike."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from lexling.arrays import Array, Floats
from lexling.lm.ngrams import UNKNOWN
from lexling.lm.vectors import WordVectors, english_vectors
from lexling.models.store import Model, load_model

LEAST_CONTEXT = 32
RESTART = 64  # the window moves in jumps, so that most keystrokes reuse all of its states

State = tuple[Floats, Floats]  # the hidden values and the cells


def _matrix(model: Model, name: str) -> Floats:
    matrix: Floats = model[f"{name}.codes"] * model[f"{name}.scales"][:, None]
    return matrix


def sigmoid(values: Floats) -> Floats:
    return np.tanh(values * 0.5) * 0.5 + 0.5


class RecurrentModel:
    """Words are the n-gram model's ids. Each is embedded by its word vector; the commonest add a learned part."""

    def __init__(self, model: Model, vectors: WordVectors) -> None:
        self._vectors = vectors
        self._lift, self._capital = model["lift"], model["capital"]
        self._biases, self._gate_biases = model["biases"].astype(np.float32), model["gate_biases"]
        self._input, self._recurrent = _matrix(model, "input"), _matrix(model, "recurrent")
        self._output, self._case_output = _matrix(model, "output"), _matrix(model, "case_output")
        self._common = _matrix(model, "own")
        for ids in np.array_split(np.arange(len(self._common)), 8):
            self._common[ids] += vectors.take(ids) @ self._lift

    def _known(self, ids: Array) -> Array:
        return np.where(ids < len(self._vectors), ids, UNKNOWN)

    def _embed(self, ids: Array) -> Floats:
        ids = self._known(ids)
        rows, rare = self._common.take(ids, axis=0, mode="clip"), ids >= len(self._common)
        if rare.any():
            rows[rare] = self._vectors.take(ids[rare]) @ self._lift
        return rows

    def read(self, ids: Array, capitals: Array, state: State | None = None) -> list[State]:
        """The state after each word. Several texts are read at once if each is a column."""
        size = self._recurrent.shape[1]
        hidden, cells = state or (np.zeros(size, np.float32), np.zeros(size, np.float32))
        states = []
        for gates in (self._embed(ids) + capitals[..., None] * self._capital) @ self._input.T + self._gate_biases:
            gates += hidden @ self._recurrent.T
            enter, keep, news, show = gates.reshape(*ids.shape[1:], 4, size).swapaxes(0, -2)
            cells = sigmoid(keep) * cells + sigmoid(enter) * np.tanh(news)
            hidden = sigmoid(show) * np.tanh(cells)
            states.append((hidden, cells))
        return states

    def common_scores(self, hidden: Floats) -> tuple[Floats, float]:
        """The log probabilities of the commonest words, and the normaliser to give to `scores`."""
        logits = self._common @ (self._output @ hidden) + self._biases[: len(self._common)]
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
        outputs = (
            np.array([first, *(hidden for hidden, _ in self.read(ids[:-1], capitals[:-1], state))]) @ self._output.T
        )
        totals = [np.exp(rows @ self._common.T + self._biases[: len(self._common)]).sum(axis=1) for rows in outputs]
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
