"""Vectors for words from a pretrained encoder, through which a rare word borrows the weights of its synonyms."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexling.arrays import Floats

ENCODER = "sentence-transformers/all-mpnet-base-v2"
DIMENSIONS, BATCH = 256, 512


def _encode(words: Sequence[str]) -> Floats:
    import torch
    from transformers import AutoModel, AutoTokenizer

    encoder = AutoModel.from_pretrained(ENCODER).to(torch.bfloat16).eval()
    pieces = AutoTokenizer.from_pretrained(ENCODER)(list(words), truncation=True, max_length=8)["input_ids"]
    lengths = np.array([len(row) for row in pieces])
    vectors = np.zeros((len(words), encoder.config.hidden_size), np.float32)
    with torch.inference_mode():
        for length in np.unique(lengths):
            alike = np.flatnonzero(lengths == length)
            for batch in np.array_split(alike, 1 + len(alike) // BATCH):
                states = encoder(torch.tensor([pieces[number] for number in batch])).last_hidden_state
                vectors[batch] = states.float().mean(1).numpy()
    return vectors


def word_vectors(words: Sequence[str], work: Path) -> Floats:
    """Centred rows of about unit length, in their main directions."""
    work.mkdir(parents=True, exist_ok=True)
    path = work / "sentiment-vectors.npz"
    if not path.exists() or np.load(path)["words"].tolist() != list(words):
        vectors = _encode(words)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        vectors -= vectors.mean(axis=0)
        np.savez(path, words=words, vectors=vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, : -DIMENSIONS - 1 : -1])
    stored: Floats = np.load(path)["vectors"]
    return stored
