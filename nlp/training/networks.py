"""Builds the trainable twin of `lexling.models.network.Network`, and exports it."""

from itertools import pairwise
from typing import Any

import torch

from lexling.arrays import Array


def dense_layers(*widths: int) -> Any:
    layers = [part for pair in pairwise(widths) for part in (torch.nn.Linear(*pair), torch.nn.ReLU())]
    return torch.nn.Sequential(*layers[:-1])


def network_arrays(layers: Any) -> dict[str, Array]:
    arrays = {}
    for number, layer in enumerate(layers[::2]):
        arrays[f"weights{number}"] = layer.weight.detach().numpy().T.copy()
        arrays[f"biases{number}"] = layer.bias.detach().numpy().copy()
    return arrays
