"""Train the recurrent next-word model, on one core, with a sampled softmax and orthogonalised updates."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from lexling.arrays import Array, Bools, Floats, Ints
from lexling.completion.recurrent import HALF_BYTE_ZERO
from lexling.lm.ngrams import UNKNOWN
from lexling.models.store import nest

OWN_WORDS = 12_000  # rarer words are embedded by their word vector alone
EMBEDDING, HIDDEN = 192, 512
LANES, STEPS, PASSAGE = 192, 32, 256
EXTRA_SAMPLES = 500
MATRIX_RATE, OTHER_RATE = 0.018, 0.008
WARM_UP, COOL_DOWN = 20, 0.7
CASE_WEIGHT = 0.5
HALF_BYTE_STEP = 0.335  # in deviations: the best for sixteen levels of normal values
STEPS_PER_DEVIATION = {"input": 10, "recurrent": 10, "output": 20, "case_output": 6}


class Trainee:
    """The trainable twin of `lexling.completion.recurrent.RecurrentModel`."""

    def __init__(self, vectors: Floats, shares: Floats) -> None:
        torch.manual_seed(0)
        self.vectors, self.priors = torch.tensor(vectors), torch.tensor(np.log(shares), dtype=torch.float32)
        initial = {
            "own": torch.randn(OWN_WORDS, EMBEDDING) * 0.05,
            "lift": torch.nn.init.orthogonal_(torch.empty(vectors.shape[1], EMBEDDING), gain=3),
            "capital": torch.zeros(EMBEDDING),
            "biases": torch.zeros(OWN_WORDS),
            "input": torch.randn(4 * HIDDEN, EMBEDDING) * EMBEDDING**-0.5,
            "recurrent": torch.randn(4 * HIDDEN, HIDDEN) * 0.3 * HIDDEN**-0.5,
            "gate_biases": torch.zeros(4 * HIDDEN),
            "output": torch.zeros(EMBEDDING, HIDDEN),
            "case_output": torch.zeros(EMBEDDING, HIDDEN),
        }
        self.weights = {name: tensor.requires_grad_() for name, tensor in initial.items()}

    def loss(self, batch: dict[str, Any], state: Any) -> tuple[Any, Any, Any]:
        """The word loss, the case loss and the state after the batch."""
        weights, words, places = self.weights, batch["words"], batch["places"]
        own = words[words < OWN_WORDS]  # the words are sorted
        rare = len(words) - len(own)
        table = self.vectors[words] @ weights["lift"] + functional.pad(weights["own"][own], (0, 0, 0, rare))
        biases = self.priors[words] - batch["chances"].log() + functional.pad(weights["biases"][own], (0, rare))
        embedded = functional.embedding(places, table)
        inputs = embedded[:-1] + batch["capitals"][:-1, :, None] * weights["capital"]
        cell = [weights[name].bfloat16() for name in ("input", "recurrent", "gate_biases")]
        cell.append(torch.zeros_like(cell[-1]))
        hidden, *state = torch.lstm(inputs.bfloat16(), state, cell, True, 1, 0.0, True, False, False)
        hidden = hidden.flatten(0, 1)
        logits = functional.linear(hidden @ weights["output"].bfloat16().T, table.bfloat16(), biases.bfloat16())
        word_loss = -logits.log_softmax(1).gather(1, places[1:].reshape(-1, 1)).float().mean()
        cases = ((hidden @ weights["case_output"].bfloat16().T) * embedded[1:].flatten(0, 1)).sum(1)
        case_loss = functional.binary_cross_entropy_with_logits(
            cases + batch["capital_odds"][1:].flatten(), batch["capitals"][1:].flatten()
        )
        return word_loss, case_loss, [part.detach() for part in state]


def passage_starts(source_bounds: Ints, tokens: int) -> Ints:
    """Random passages, from each source in proportion to the root of its size, so that no genre drowns the rest."""
    starts = np.arange(0, source_bounds[-1] - PASSAGE - 1, PASSAGE)
    weights = np.diff(source_bounds)[np.searchsorted(source_bounds, starts, "right") - 1] ** -0.5
    random = np.random.default_rng(0)
    count = tokens // (PASSAGE * LANES) * LANES
    return random.permutation(random.choice(starts, count, replace=False, p=weights / weights.sum()))


def _batches(ids: Array, capitals: Array, shares: Floats, capital_odds: Floats) -> Iterator[dict[str, Any]]:
    """Each batch's softmax runs over its own words and a few more, corrected by their chance of being there."""
    random, flatter = np.random.default_rng(0), np.sqrt(shares) / np.sqrt(shares).sum()
    chances = -np.expm1(-shares * LANES * STEPS - flatter * EXTRA_SAMPLES)
    for lane in range(0, len(ids), LANES):
        for step in range(0, PASSAGE, STEPS):
            window = np.s_[lane : lane + LANES, step : step + STEPS + 1]
            text = ids[window].T
            words = np.union1d(text, random.choice(len(shares), EXTRA_SAMPLES, p=flatter))
            batch = {
                "words": words,
                "places": np.searchsorted(words, text),
                "chances": chances[words].astype(np.float32),
                "capitals": capitals[window].T.astype(np.float32),
                "capital_odds": capital_odds[text].astype(np.float32),
            }
            yield {name: torch.from_numpy(np.ascontiguousarray(array)) for name, array in batch.items()}


def train_recurrent(
    ids: Ints, capitals: Bools, starts: Ints, vectors: Floats, capital_odds: Floats
) -> dict[str, Floats]:
    """The weights, unquantised, after one pass over the passages that begin at `starts`."""
    torch.set_num_threads(1)
    places = starts[:, None] + np.arange(PASSAGE + 1)
    passages = np.where(ids[places] < len(vectors), ids[places], UNKNOWN)
    shares = (np.bincount(passages.ravel(), minlength=len(vectors)) + 1) / passages.size
    trainee = Trainee(vectors, shares)
    matrices = [trainee.weights[name] for name in ("input", "recurrent", "output")]
    others = [weights for weights in trainee.weights.values() if not any(weights is m for m in matrices)]
    optimizers = [
        torch.optim.Muon(matrices, MATRIX_RATE, weight_decay=0.03, momentum=0.9, ns_steps=4),
        torch.optim.AdamW(others, OTHER_RATE, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
    ]
    total, losses, state = len(starts) // LANES * (PASSAGE // STEPS), [], None
    for step, batch in enumerate(_batches(passages, capitals[places], shares, capital_odds)):
        if step % (PASSAGE // STEPS) == 0:
            state = [torch.zeros(1, LANES, HIDDEN, dtype=torch.bfloat16)] * 2
        word_loss, case_loss, state = trainee.loss(batch, state)
        (word_loss + CASE_WEIGHT * case_loss).backward()
        for optimizer, rate in zip(optimizers, (MATRIX_RATE, OTHER_RATE), strict=True):
            optimizer.param_groups[0]["lr"] = rate * min((step + 1) / WARM_UP, 1, (1 - step / total) / COOL_DOWN)
            optimizer.step()
            optimizer.zero_grad()
        losses.append((word_loss.item(), case_loss.item()))
        if (step + 1) % 40 == 0:
            print(f"step {step + 1} of {total}: losses {np.mean(losses[-40:], axis=0).round(3)}", flush=True)
    weights = {name: tensor.detach().numpy() for name, tensor in trainee.weights.items()}
    weights["biases"] = trainee.priors.numpy() + np.pad(weights["biases"], (0, len(vectors) - OWN_WORDS))
    return weights


def pack_recurrent(weights: Mapping[str, Floats]) -> dict[str, Array]:
    """The arrays of a `RecurrentModel`. Each row of a large matrix is rounded in steps that follow its size."""
    arrays: dict[str, Array] = {name: weights[name] for name in ("capital", "gate_biases")}
    for name, steps in STEPS_PER_DEVIATION.items():
        rows = weights[name]
        scales = np.maximum(np.sqrt((rows**2).mean(axis=1)) / steps, np.abs(rows).max(axis=1) / 127)
        arrays |= nest(name, {"codes": np.rint(rows / scales[:, None]).astype(np.int8), "scales": scales})
    scales = np.sqrt((weights["own"] ** 2).mean(axis=1)) * HALF_BYTE_STEP
    halves = np.clip(np.rint(weights["own"] / scales[:, None] + HALF_BYTE_ZERO), 0, 15).astype(np.uint8)
    high, low = np.hsplit(halves, 2)
    arrays |= nest("own", {"codes": high << 4 | low, "scales": scales})
    return arrays | {name: weights[name].astype(np.float16) for name in ("lift", "biases")}
