"""Fit the two networks of `lexling.completion.ranking.Ranker`."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from lexling.arrays import Array, Floats
from lexling.completion.evidence import SHORTLIST
from lexling.completion.ranking import case_fit
from lexling.completion.recurrent import sigmoid
from lexling.models.network import Network
from lexling.models.store import Model, nest
from training.networks import dense_layers, network_arrays

WORD_LAYERS, CASE_LAYERS = (96, 48), (24,)
EPOCHS, BATCH, RATE, DECAY = 10, 128, 0.004, 0.2


def fit_network(features: Array, widths: tuple[int, ...], loss: Callable[[Any, Array], Any]) -> dict[str, Array]:
    """The arrays of a `Network` with one output. `loss` is given the outputs for some examples, and their numbers."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    sample = features[:: len(features) // 5000 + 1].reshape(-1, features.shape[-1]).astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 0.02
    network = dense_layers(features.shape[-1], *widths, 1)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=DECAY, fused=True)
    steps = len(features) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, EPOCHS * steps, pct_start=0.1)
    random = np.random.default_rng(0)
    for _ in range(EPOCHS):
        for chosen in np.array_split(random.permutation(len(features)), steps):
            rows = (torch.from_numpy(features[chosen]).float() - torch.from_numpy(mean)) / torch.from_numpy(spread)
            optimizer.zero_grad()
            loss(network(rows)[..., 0], chosen).backward()
            optimizer.step()
            schedule.step()
    arrays = network_arrays(network)
    arrays["weights0"] /= spread[:, None]
    arrays["biases0"] -= mean @ arrays["weights0"]
    return arrays | {name: array.astype(np.float16) for name, array in arrays.items() if name.startswith("weights")}


def _fit_cases(examples: Mapping[str, Array]) -> dict[str, Array]:
    listed = np.flatnonzero(examples["answers"] < SHORTLIST)
    features = examples["case_features"][listed, examples["answers"][listed]].astype(np.float32)
    odds, capitals = torch.tensor(features[:, 0]), torch.tensor(examples["capitals"][listed]).float()

    def loss(outputs: Any, chosen: Array) -> Any:
        return functional.binary_cross_entropy_with_logits(outputs + odds[chosen], capitals[chosen])

    return fit_network(features, CASE_LAYERS, loss)


def starting_scores(examples: Mapping[str, Array], cases: Network) -> Floats:
    """The scores that the word network corrects."""
    parts = (part.astype(np.float32) for part in np.array_split(examples["case_features"], 20))
    capitals = np.concatenate([sigmoid(part[..., 0] + cases(part)[..., 0]) for part in parts])
    typed, upper = examples["typed"][:, None] > 0, examples["capitals"][:, None]
    scores: Floats = examples["scores"] + case_fit(capitals, typed & upper, typed & ~upper)
    return scores


def train_ranker(examples: Mapping[str, Array]) -> dict[str, Array]:
    cases = _fit_cases(examples)
    scores, answers = torch.tensor(starting_scores(examples, Network(Model(cases)))), torch.tensor(examples["answers"])

    def loss(outputs: Any, chosen: Array) -> Any:
        """The added score of zero stands for all unlisted words, which makes the chances true probabilities."""
        return functional.cross_entropy(functional.pad(outputs + scores[chosen], (0, 1)), answers[chosen])

    return nest("cases", cases) | nest("words", fit_network(examples["features"], WORD_LAYERS, loss))
