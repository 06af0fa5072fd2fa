"""Fit the logistic model that judges whether a synonym suits a sentence."""

from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from lexling.arrays import Array, Bools, Floats
from lexling.completion.synonyms import find_candidates
from lexling.completion.word_choice import LEAST_CHANCE
from lexling.text.tokens import tokenize
from training.completion.examples import GENRES
from training.sources import read_lines

LABELS = Path(__file__).with_name("choices.tsv")
FREEDOM, FOLDS = 0.1, 10


def labelled_choices(data: Path) -> tuple[Floats, Bools, list[str]]:
    """For each labelled synonym: its features, whether it fits, and the word that it would replace."""
    texts = {genre: read_lines(data / "completion" / f"{genre}-dev.txt.xz") for genre in GENRES}
    features, fits, words = [], [], []
    for row in LABELS.read_text(encoding="utf-8").splitlines()[2:]:
        genre, line, offset, word, synonyms = row.split("\t")
        labels = {label[1:]: label[0] == "+" for label in synonyms.split()}
        tokens = tokenize([texts[genre][int(line)]])
        if found := find_candidates(tokens, int(np.searchsorted(tokens.starts, int(offset)))):
            for synonym, values in zip(found.words, found.features, strict=True):
                if synonym in labels:
                    features.append(values)
                    fits.append(labels[synonym])
                    words.append(word)
    return np.array(features), np.array(fits), words


def train_choices(data: Path) -> dict[str, Array]:
    """The arrays of a one-layer `Network`. Prints how it does on words that it was not fitted on."""
    features, fits, words = labelled_choices(data)
    mean, spread = features.mean(axis=0), features.std(axis=0)
    rows, model = (features - mean) / spread, LogisticRegression(C=FREEDOM)
    chances = cross_val_predict(model, rows, fits, groups=words, cv=GroupKFold(FOLDS), method="predict_proba")[:, 1]
    shown = chances >= LEAST_CHANCE
    print(
        f"word choice: {fits[shown].mean():.1%} of {shown.sum()} offers fit; {shown[fits].mean():.1%} of fits offered"
    )
    weights = (model.fit(rows, fits).coef_ / spread).T
    return {"weights0": weights.astype(np.float32), "biases0": (model.intercept_ - mean @ weights).astype(np.float32)}
