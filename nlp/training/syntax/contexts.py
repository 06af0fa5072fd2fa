"""Vectors that describe each word of the corpus by its neighbours, and the clusters that they form."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array, hstack
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from lexling.arrays import Array, Floats, Ints
from lexling.models.store import Model, nest, read_model, write_model
from lexling.models.words import build_strings
from lexling.syntax.attributes import Case, case_of, word_key
from training.corpus import Corpus

FEWEST_USES = 3
MOST_USES = 1500  # a sample of this size says enough about a common word
NEAR_WORDS, FAR_WORDS = 4000, 1500
CLUSTERED_WORDS = 40_000


@dataclass(frozen=True)
class KeyedCorpus:
    """The corpus as ids of word keys, commonest first; all rare words share the id `len(keys)`."""

    keys: list[str]
    ids: Ints
    cases: Array

    def sample(self, places: Ints) -> Ints:
        ids = self.ids[places]
        shares = (MOST_USES / np.maximum(np.bincount(ids), 1)).astype(np.float32)
        chosen = np.random.default_rng(0).random(len(ids), np.float32) < shares[ids]
        return places[chosen & (ids < len(self.keys))]


def key_corpus(corpus: Corpus) -> KeyedCorpus:
    numbers: dict[str, int] = {}
    key_ids = np.array(
        [numbers.setdefault(word_key(form.removesuffix("'s") or form), len(numbers)) for form in corpus.forms]
    )
    counts = np.bincount(key_ids, np.bincount(corpus.stream, minlength=len(key_ids)))
    keys = list(numbers)
    counts[[not key.isalpha() and count < 5 * FEWEST_USES for key, count in zip(keys, counts, strict=True)]] = 0
    chosen = np.argsort(-counts, kind="stable")[: (counts >= FEWEST_USES).sum()]
    ranks = np.full(len(keys), len(chosen), np.int32)
    ranks[chosen] = np.arange(len(chosen))
    cases = np.array([case_of(form.removesuffix("'s")) for form in corpus.forms], np.uint8)
    return KeyedCorpus([keys[n] for n in chosen], ranks[key_ids][corpus.stream], cases[corpus.stream])


def _vectors(text: KeyedCorpus, places: Ints, neighbours: Sequence[tuple[Ints, int]], size: int) -> Floats:
    """Factorises the mutual information of the words at `places` with each sort of neighbour, of so many words."""
    blocks, rows = [], text.ids[places]
    for beside, width in neighbours:
        # A rare or capitalised neighbour counts by its case alone.
        ids, cases = text.ids[beside], text.cases[beside]
        columns = np.where((ids < width) & ((cases <= Case.LOWER) | (ids < 300)), ids, width + cases.astype(np.int32))
        blocks.append(coo_array((np.ones(len(rows), np.float32), (rows, columns)), (len(text.keys), width + 5)).tocsr())
    counts = hstack(blocks, format="csr").tocoo()
    popularity = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[counts.row] * (popularity / popularity.sum())[counts.col]
    counts.data = (np.log1p(counts.data / expected) * np.sqrt(np.log1p(counts.data))).astype(np.float32)
    matrix = normalize(counts.tocsr())
    _, values, axes = randomized_svd(matrix[:20_000], size, n_iter=2, random_state=0)
    vectors: Floats = normalize(matrix @ (axes.T / values**0.3)).astype(np.float16)
    return vectors


def _describe(corpus: Corpus) -> dict[str, Array]:
    text = key_corpus(corpus)
    ids, size, everywhere = text.ids, len(text.keys), np.arange(8, len(text.ids) - 8, dtype=np.int32)
    places = text.sample(everywhere)
    left = _vectors(text, places, [(places - 1, NEAR_WORDS), (places - 2, FAR_WORDS)], 64)
    right = _vectors(text, places, [(places + 1, NEAR_WORDS), (places + 2, FAR_WORDS)], 64)
    is_inside = np.array([key.isalnum() or key in (",", "(", "-") for key in text.keys] + [True])
    inside = np.roll(is_inside[ids], 1)  # where no sentence starts, a capital is the word's own
    cases = np.stack([np.bincount(ids[inside & (text.cases == case)], minlength=size + 1)[:size] for case in Case], 1)
    capital = text.cases >= Case.TITLE
    places = text.sample(everywhere[capital[everywhere]])
    before, after = places - 1, places + 1
    for _ in range(4):  # step over the rest of the name
        before -= capital[before] & inside[before]
        after += capital[after]
    beside = [(before, 2000), (before - 1, 2000), (after, 2000), (after + 1, 2000), (places - 1, 0), (places + 1, 0)]
    mates = [
        _mean_of(np.hstack([left, right]), ids[places], ids[places + step], capital[places + step]) for step in (-1, 1)
    ]
    technical = np.repeat([name.startswith("technical") for name in corpus.sources], np.diff(corpus.source_bounds))
    return nest("keys", build_strings(text.keys)) | {
        "left": left,
        "right": right,
        "names": _vectors(text, places, beside, 64),
        "mates": np.hstack(mates),
        "cases": cases,
        "counts": np.bincount(ids)[:size],
        "technical": np.bincount(ids[technical], minlength=size + 1)[:size],
    }


def _mean_of(vectors: Floats, words: Ints, mates: Ints, counted: Array) -> Floats:
    """For each word, the mean vector of the words that stand beside it within names."""
    size, counted = len(vectors), counted & (mates < len(vectors))
    pairs = coo_array((np.ones(counted.sum(), np.float32), (words[counted], mates[counted])), (size, size)).tocsr()
    means: Floats = pairs @ vectors.astype(np.float32) / (np.bincount(words, minlength=size)[:, None] + 1)
    return means.astype(np.float16)


def corpus_contexts(corpus: Corpus, work: Path) -> Model:
    """Rows for the words in `keys`: vectors `left`, `right`, `names` and `mates`; `cases`, `counts` and `technical`."""
    path = work / "syntax-contexts.lxm"
    if not path.exists():
        write_model(path, _describe(corpus))
    return read_model(path)


def cluster(vectors: Floats, count: int) -> Ints:
    """A cluster for each vector, from 1; 0 for a vector of zeros. Only the commonest words shape the clusters."""
    vectors = normalize(vectors.astype(np.float32))
    known = vectors.any(axis=1)
    means = KMeans(count, init="random", n_init=1, max_iter=12, random_state=0).fit(vectors[known][:CLUSTERED_WORDS])
    return np.where(known, means.predict(vectors) + 1, 0)
