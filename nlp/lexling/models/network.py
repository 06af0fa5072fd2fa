"""A small feed-forward network, for ranking and deciding."""

import numpy as np

from lexling.arrays import Floats
from lexling.models.store import Model


class Network:
    """Dense layers `weights0`, `biases0`, `weights1`, ... with rectifiers between them."""

    def __init__(self, model: Model) -> None:
        depth = sum(name.startswith("weights") for name in model.arrays)
        self._layers = [
            (model[f"weights{n}"].astype(np.float32, copy=False), model[f"biases{n}"]) for n in range(depth)
        ]

    def __call__(self, rows: Floats) -> Floats:
        for number, (weights, biases) in enumerate(self._layers):
            rows = (np.maximum(rows, 0, out=rows) if number else rows) @ weights
            rows += biases
        return rows
