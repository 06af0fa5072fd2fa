"""Guesses a word's likely labels from everything that is known about it out of context."""

import numpy as np
import torch

from lexling.arrays import Floats

FOLDS, EPOCHS, BATCH, HIDDEN = 5, 10, 256, 192


def _fit(inputs: torch.Tensor, counts: torch.Tensor) -> torch.nn.Module:
    layers = [torch.nn.Dropout(0.15), torch.nn.Linear(inputs.shape[1], HIDDEN), torch.nn.ReLU()]
    network = torch.nn.Sequential(*layers, torch.nn.Linear(HIDDEN, counts.shape[1]))
    optimiser = torch.optim.AdamW(network.parameters(), 3e-3, weight_decay=0.1)
    decay = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.05, EPOCHS)
    totals = counts.sum(1, keepdim=True)
    targets = counts / totals * totals.clamp(max=9).sqrt()
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(inputs)).split(BATCH):
            optimiser.zero_grad()
            (-(network(inputs[rows]).log_softmax(1) * targets[rows]).sum() / len(rows)).backward()
            optimiser.step()
        decay.step()
    return network.eval()


def guess_labels(descriptions: Floats, counts: Floats) -> Floats:
    """Label probabilities for each row, learned from the rows that have label counts.

    No row's guess rests on its own counts, so a labeller learns to trust a guess as far as it holds for new words.
    """
    torch.manual_seed(0)
    inputs, seen = torch.from_numpy(descriptions.astype(np.float32)), counts.any(axis=1)
    folds, guesses = np.random.default_rng(0).integers(FOLDS, size=len(counts)), np.zeros(counts.shape, np.float32)
    for fold in range(FOLDS):
        taught, asked = seen & (folds != fold), folds == fold
        network = _fit(inputs[taught], torch.from_numpy(counts[taught].astype(np.float32)))
        with torch.no_grad():
            guesses[asked] = network(inputs[asked]).softmax(1).numpy()
    return guesses
