"""Fit each detector's network: a softmax over the proposed corrections and leaving the text alone.

Each kind of mistake is weighted to its frequency in a draft, so that the scores are calibrated log odds.
"""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from scipy.linalg import block_diag

from lexling.arrays import Array, Bools, Floats, bounds_of, expand_ranges
from lexling.models.network import Network
from lexling.models.store import Model, nest
from lexling.spelling.lexicon import english_lexicon
from lexling.spelling.models import SpellingModels
from lexling.spelling.proposals import weigh
from lexling.text.cache import batches
from lexling.text.tokens import tokenize
from lexling.text.words import fold
from training.networks import dense_layers, network_arrays
from training.spelling.errors import known_corrections
from training.spelling.examples import CLEAN, KINDS, Examples, collect
from training.spelling.manuals import clean_paragraphs
from training.spelling.mistakes import Marked, Typist, real_mistakes
from training.spelling.typos import SEEN_BY_LANGUAGE_MODELS, read_typos

# Mistakes in a million words of draft, shared between the made-up and the real examples of each kind.
PER_MILLION = {
    "nonwords": {"nonword": 1600, "run together": 70, "real nonword": 400, "real space": 20},
    "real_words": {"real word": 850, "real realword": 60, "real inflection": 80, "real space": 3},
    "spacing": {"broken": 15, "moved space": 8, "compound": 30, "real space": 5},
}
HIDDEN = {"nonwords": (48, 24), "real_words": (48, 24), "spacing": (24, 12)}
MEMBERS = {"nonwords": 4, "real_words": 3, "spacing": 3}  # networks whose scores are averaged
STEPS = {"nonwords": 3000, "real_words": 7000, "spacing": 1200}
BATCH, LEARNING_RATE, WEIGHT_DECAY = 512, 4e-3, 0.08
MISTAKE_BOOST = {"nonwords": 2.0, "real_words": 20.0, "spacing": 10.0}  # drawn more often than they occur
TYPINGS = 2
PLAINLY_A_TYPO = 2.0  # log odds above which a word in the clean text is taken for a mistake that nobody fixed


def _misspellings_by_word(data: Path, corrections: Mapping[str, list[str]]) -> dict[str, list[str]]:
    by_word = defaultdict[str, list[str]](list)
    for wrong, rights in corrections.items():
        for right in rights:
            by_word[right].append(wrong)
    for name in ("typos-train", "wikipedia", "toefl-spell"):
        for typo in read_typos(data, name):
            if typo.kind == "nonword":
                by_word[fold(typo.right)] += [fold(typo.wrong)] * 3
    return by_word


def _mark_listed_typos(marked: Sequence[Marked], listed: Container[str]) -> list[Marked]:
    """Near-clean text has typos too. Those that a list knows must not be learned as right."""
    tokens = tokenize([paragraph.text for paragraph in marked])
    found = [dict(paragraph.mistakes) for paragraph in marked]
    unlisted = english_lexicon().ids(tokens.form_keys) < 0
    suspect = (np.array([key in listed and len(key) > 4 for key in tokens.form_keys]) & unlisted)[tokens.form_ids]
    for token in np.flatnonzero(suspect).tolist():
        found[tokens.paragraph_ids[token]].setdefault(
            int(tokens.starts[token]), (int(tokens.ends[token]), "", "nonword")
        )
    return list(map(Marked, tokens.texts, found))


def gather_examples(data: Path, packages: Path, models: SpellingModels) -> dict[str, Array]:
    clean = [text for paragraphs in clean_paragraphs(data, packages).values() for text in paragraphs]
    corrections = known_corrections(packages)
    typist = Typist(models, _misspellings_by_word(data, corrections), seed=0)
    made_up = [marked for texts in batches(clean * TYPINGS, 1_000_000) for marked in typist.type_paragraphs(texts)]
    typos = [typo for typo in read_typos(data, "typos-train") if typo.repo not in SEEN_BY_LANGUAGE_MODELS]
    parts = [
        collect(_mark_listed_typos([Marked(text, {}) for text in clean], corrections), models, with_clean=True),
        collect(made_up, models, with_clean=False),
        collect(_mark_listed_typos(list(real_mistakes(typos)), corrections), models, with_clean=True),
    ]
    arrays = {"words": np.array([sum(len(text.split()) for text in clean)])}
    for name in PER_MILLION:
        pieces = [piece for part in parts for piece in part[name]]
        arrays |= nest(name, {key: np.concatenate([piece[key] for piece in pieces]) for key in pieces[0]})
    return arrays


def _weights(name: str, kinds: Array, words: int) -> Floats:
    weights: Floats = (kinds == KINDS.index(CLEAN)).astype(float)
    for kind, per_million in PER_MILLION[name].items():
        chosen = kinds == KINDS.index(kind)
        weights[chosen] = MISTAKE_BOOST[name] * per_million * words / 1e6 / max(chosen.sum(), 1)
    return weights


def _fit(name: str, examples: Examples, weights: Floats, seed: int) -> dict[str, Array]:
    torch.manual_seed(seed)
    features, bounds, random = examples["features"], bounds_of(examples["sizes"]), np.random.default_rng(seed)
    means, spreads = features.mean(axis=0, dtype=float), np.maximum(features.std(axis=0, dtype=float), 0.25)
    layers = dense_layers(features.shape[1], *HIDDEN[name], 1)
    optimizer = torch.optim.AdamW(layers.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=STEPS[name], pct_start=0.1)
    for groups in random.choice(len(weights), (STEPS[name], BATCH), p=weights / weights.sum()):
        owners, rows = expand_ranges(bounds[groups], bounds[groups + 1])
        scores = layers(torch.from_numpy(((features[rows] - means) / spreads).astype(np.float32)))[:, 0]
        totals = torch.ones(BATCH).index_add(0, torch.from_numpy(owners), scores.clamp(max=40).exp())
        loss = (totals.log().sum() - scores.clamp(max=40)[torch.from_numpy(examples["right"][rows])].sum()) / BATCH
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    arrays = network_arrays(layers)
    arrays["weights0"] /= spreads[:, None]
    arrays["biases0"] -= means @ arrays["weights0"]
    arrays[f"biases{len(HIDDEN[name])}"] -= np.log(MISTAKE_BOOST[name])
    return arrays


def _unfixed_typos(examples: Examples, network: dict[str, Array]) -> Bools:
    groups = np.repeat(np.arange(len(examples["sizes"])), examples["sizes"])
    _, odds = weigh(groups, Network(Model(network))(examples["features"])[:, 0])
    found: Bools = (examples["kinds"] == KINDS.index(CLEAN)) & (odds > PLAINLY_A_TYPO)
    return found


def _averaged(members: Sequence[dict[str, Array]]) -> dict[str, Array]:
    """Networks of two hidden layers side by side, as one network."""
    parts = {name: [member[name] for member in members] for name in members[0]}
    return {
        "weights0": np.hstack(parts["weights0"]),
        "biases0": np.hstack(parts["biases0"]),
        "weights1": block_diag(*parts["weights1"]),
        "biases1": np.hstack(parts["biases1"]),
        "weights2": np.vstack(parts["weights2"]) / len(members),
        "biases2": np.mean(parts["biases2"], axis=0),
    }


def fit_decisions(gathered: Model) -> dict[str, Array]:
    arrays: dict[str, Array] = {}
    for name in PER_MILLION:
        examples = dict(gathered.part(name).arrays)
        weights = _weights(name, examples["kinds"], int(gathered["words"][0]))
        members = [_fit(name, examples, weights, 0)]
        if name == "real_words":  # no list marks these in the clean text, so the first network does
            weights[_unfixed_typos(examples, members[0])] = 0
        members += [_fit(name, examples, weights, seed) for seed in range(1, MEMBERS[name])]
        arrays |= nest(name, _averaged(members))
    return arrays
