"""Train the cloze model to tell each word from random words, and from the words that it is confused with."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch.nn import functional

from lexling.arrays import Array, Floats, Ints
from lexling.lm.cloze import ENDINGS, OWN_VECTORS, WINDOW, cloze_ids, ending_ids
from lexling.lm.ngrams import BOUNDARY, UNKNOWN, english_ngrams
from lexling.models.hashing import hash_words
from lexling.models.store import Model, nest
from lexling.spelling.confusions import NO_WORD, Confusions
from training.corpus import Corpus
from training.networks import dense_layers, network_arrays

INPUT_WIDTH, HIDDEN, OUTPUT_WIDTH = 48, (384, 192), 64
STEPS, BATCH, LEARNING_RATE = 72_000, 2048, 3e-3
RANDOM_RIVALS, CONFUSED_RIVALS, RIVAL_SLOTS = 128, 3, 64
TECHNICAL_WEIGHT = 2.5
THINNED_ABOVE = 1e-3  # commoner words are sampled less than they occur
CHECKPOINT_STEPS = 2000


class Examples:
    """Draws gaps from the corpus, each with its word and that word's rivals."""

    def __init__(self, corpus: Corpus, confusions: Confusions) -> None:
        vocabulary, keys = english_ngrams().vocabulary, corpus.keys()
        words = vocabulary.tolist()
        self.endings = ending_ids(words)
        self.word_ids = cloze_ids(np.arange(len(words)), self.endings)
        ngram_ids = vocabulary.ids(keys, UNKNOWN)
        self._stream = ngram_ids[corpus.stream]
        self._context = cloze_ids(ngram_ids, ending_ids(keys)).astype(np.int16)[corpus.stream]
        counts = np.bincount(self._stream, minlength=len(words))
        is_word = np.array([word[0].isalpha() for word in words])
        kept = (np.minimum(1, np.sqrt(THINNED_ABOVE * len(self._stream) / counts)) * is_word).astype(np.float32)
        weights = [TECHNICAL_WEIGHT if name.startswith("technical") else 1 for name in corpus.sources]
        chances = kept[self._stream] * np.repeat(np.array(weights, np.float32), np.diff(corpus.source_bounds))
        copies = (chances + np.random.default_rng(0).random(len(chances), np.float32)).astype(np.int8)
        copies[-WINDOW[-1] :] = 0
        self._gaps = np.repeat(np.arange(len(copies), dtype=np.int32), copies)
        # Scores are relative to the plain frequencies, which is how the product reads them.
        self._priors = np.log(np.maximum(counts * kept, 1e-3)).astype(np.float32)
        self._rivals, self._rival_totals = _rival_table(confusions, len(words))

    def draw(self, random: np.random.Generator) -> tuple[Array, Array, Array, Array]:
        """Windows; the word and its confused rivals; the offsets that make their comparison fair; random rivals."""
        gaps = self._gaps[random.integers(len(self._gaps), size=BATCH + RANDOM_RIVALS)]
        words, others = self._stream[gaps[:BATCH]], self._stream[gaps[BATCH:]]
        windows, left = self._context[gaps[:BATCH, None] + WINDOW].astype(np.int64), int((WINDOW < 0).sum())
        for side in (windows[:, left - 1 :: -1], windows[:, left:]):
            side[np.maximum.accumulate(side == BOUNDARY, axis=1)] = BOUNDARY
        rivals = self._rivals[words[:, None], random.integers(RIVAL_SLOTS, size=(BATCH, CONFUSED_RIVALS))]
        choices = np.column_stack([words, rivals])
        offsets = self._priors[choices] - self._rival_totals[choices]
        return windows, self.word_ids[choices].astype(np.int64), offsets, self.word_ids[others].astype(np.int64)


def _rival_table(confusions: Confusions, size: int) -> tuple[Ints, Floats]:
    """Each word's rivals, repeated by a symmetric weight, and the log of its total weight."""
    model, typed_words = english_ngrams(), confusions.typed.tolist()
    starts, ends = confusions.rows(hash_words(typed_words))
    typed, meant = np.repeat(model.vocabulary.ids(typed_words), ends - starts), confusions.meant[:, 0]
    usable = (typed >= 0) & (confusions.meant[:, 1] == NO_WORD)
    weights = np.exp(0.5 * (confusions.rates.astype(float) + model.frequencies[meant]))
    graph = sparse.csr_array((weights[usable], (typed[usable], meant[usable])), shape=(size, size))
    graph = (graph + graph.T).tocsr()
    table, totals = np.repeat(np.arange(size, dtype=np.int32)[:, None], RIVAL_SLOTS, axis=1), np.ones(size)
    for word in np.flatnonzero(np.diff(graph.indptr)):
        row = slice(graph.indptr[word], graph.indptr[word + 1])
        reach = np.cumsum(graph.data[row])
        totals[word] = reach[-1]
        table[word] = graph.indices[row][
            np.searchsorted(reach, (np.arange(RIVAL_SLOTS) + 0.5) / RIVAL_SLOTS * reach[-1])
        ]
    return table, np.log(totals).astype(np.float32)


class Trainee:
    """A word's vector is its own part plus its ending's, so that rare words learn from those that end alike."""

    def __init__(self, endings: Ints) -> None:
        self._ending_rows = torch.from_numpy(OWN_VECTORS + endings[:OWN_VECTORS].astype(np.int64))
        self.parts = torch.nn.ModuleDict(
            {
                "inputs": torch.nn.Embedding(OWN_VECTORS + ENDINGS, INPUT_WIDTH),
                "outputs": torch.nn.Embedding(OWN_VECTORS + ENDINGS, OUTPUT_WIDTH + 1),
                "network": dense_layers(len(WINDOW) * INPUT_WIDTH, *HIDDEN, OUTPUT_WIDTH),
            }
        )
        for name in ("inputs", "outputs"):
            torch.nn.init.normal_(self.parts[name].weight, std=0.1)

    def table(self, name: str) -> Any:
        own = self.parts[name].weight
        return torch.cat([own[:OWN_VECTORS] + own.index_select(0, self._ending_rows), own[OWN_VECTORS:]])

    def loss(self, windows: Any, choices: Any, offsets: Any, others: Any) -> Any:
        inputs = self.table("inputs").index_select(0, windows.ravel()).view(BATCH, -1)
        with torch.autocast("cpu", torch.bfloat16):
            gaps = self.parts["network"](inputs)
        gaps = functional.pad(gaps.float(), (0, 1), value=1.0)
        outputs = self.table("outputs").index_select(0, torch.cat([choices.ravel(), others]))
        scores = (outputs[:-RANDOM_RIVALS].view(BATCH, 1 + CONFUSED_RIVALS, -1) * gaps[:, None]).sum(2)
        against_random = torch.cat([scores[:, :1], gaps @ outputs[-RANDOM_RIVALS:].T], 1).log_softmax(1)[:, 0]
        fair = scores + offsets
        return 2 * functional.softplus(fair[:, 1:] - fair[:, :1]).mean() - 0.5 * against_random.mean()


def _as_bytes(table: Array) -> tuple[Array, Floats]:
    """Signed bytes, and the scale of each column."""
    scales = np.quantile(np.abs(table), 0.9999, axis=0) / 63
    return np.clip(np.rint(table / scales), -127, 127).astype(np.int8), scales


def _export(trainee: Trainee, word_ids: Ints) -> dict[str, Array]:
    """The columns' scales move into the network's first and last layers."""
    outputs = trainee.table("outputs").detach().numpy()
    inputs, input_scales = _as_bytes(trainee.table("inputs").detach().numpy())
    vectors, output_scales = _as_bytes(outputs[:, :-1])
    network = network_arrays(trainee.parts["network"])
    network["weights0"] *= np.tile(input_scales, len(WINDOW))[:, None]
    for name in (f"weights{len(HIDDEN)}", f"biases{len(HIDDEN)}"):
        network[name] *= output_scales
    tables = {"inputs": inputs, "outputs": vectors, "biases": outputs[:, -1].copy()}
    return nest("network", network) | tables | {"word_ids": word_ids.astype(np.int16)}


def train_cloze(corpus: Corpus, errors: Model, checkpoint: Path) -> dict[str, Array]:
    torch.manual_seed(0)
    examples = Examples(corpus, Confusions(errors.part("confusions")))
    trainee, first, recent = Trainee(examples.endings), 0, 0.0
    groups = [
        {"params": part.parameters(), "pace": 0.6 if name == "network" else 2} for name, part in trainee.parts.items()
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.995), weight_decay=0.02, fused=True)
    if checkpoint.exists():
        first, weights, moments = torch.load(checkpoint)
        trainee.parts.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    for step in range(first + 1, STEPS + 1):
        for group in optimizer.param_groups:
            group["lr"] = LEARNING_RATE * group["pace"] * min(step / 200, 1.005 - step / STEPS)
        loss = trainee.loss(*map(torch.from_numpy, examples.draw(np.random.default_rng(step))))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        recent += loss.item() / CHECKPOINT_STEPS
        if step % CHECKPOINT_STEPS == 0:
            torch.save((step, trainee.parts.state_dict(), optimizer.state_dict()), checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            print(f"cloze step {step}: loss {recent:.4f}", flush=True)
            recent = 0.0
    return _export(trainee, examples.word_ids)
