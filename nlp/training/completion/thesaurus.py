"""Pairs of synonyms from WordNet's database files. No definition or example is read."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from lexling.arrays import Array, bounds_of
from lexling.completion.thesaurus import SHARE_STEP
from lexling.lm.ngrams import english_ngrams
from lexling.lm.vectors import english_vectors
from lexling.models.store import nest
from lexling.models.words import build_strings, build_vocabulary
from lexling.text.offensive import is_offensive
from training.sources import read_wordnet

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SENSE_KEY_TYPES = dict(zip("12345", "nvara", strict=True))
RUDE_USAGES = frozenset(["06717170", "06718862", "07124340"])  # disparagement, ethnic slur, obscenity
COUSIN_SHARE = 0.15  # "huge" and "enormous" are linked only through "large"
WEAKEST, LEAST_LIKENESS = 0.003, 0.26


@dataclass(frozen=True)
class Synset:
    lemmas: list[str]
    similar: list[str]  # adjectives have few strict synonyms, so these synsets count too


def _synsets(path: Path) -> dict[str, Synset]:
    synsets = {}
    for fields in read_wordnet(path):
        end = 4 + 2 * int(fields[3], 16)
        pointers = [fields[at : at + 2] for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)]
        rude = any(symbol == ";u" and target in RUDE_USAGES for symbol, target in pointers)
        lemmas = [] if rude else [word.partition("(")[0] for word in fields[4:end:2]]
        synsets[fields[0]] = Synset(lemmas, [target for symbol, target in pointers if symbol == "&"])
    return synsets


def _sense_shares(folder: Path, part: str) -> dict[str, dict[str, float]]:
    """For each lemma, the share of its uses that each of its synsets has, from the counts of tagged senses."""
    counts = {}
    for key, number, count in read_wordnet(folder / "cntlist.rev"):
        lemma, _, rest = key.partition("%")
        counts[lemma, SENSE_KEY_TYPES[rest[0]], int(number)] = int(count)
    shares = {}
    for fields in read_wordnet(folder / f"index.{FILES[part]}"):
        senses = fields[-int(fields[2]) :]
        weights = [counts.get((fields[0], part, number), 0) + 1 / number for number in range(1, len(senses) + 1)]
        shares[fields[0]] = {sense: weight / sum(weights) for sense, weight in zip(senses, weights, strict=True)}
    return shares


def _entries(folder: Path, part: str, usable: set[str]) -> Iterator[tuple[str, list[tuple[str, Array]]]]:
    synsets, shares = _synsets(folder / f"data.{FILES[part]}"), _sense_shares(folder, part)
    for lemma in sorted(usable.intersection(shares)):
        sums = defaultdict[str, Array](lambda: np.zeros(4))
        for sense, own in shares[lemma].items():
            if lemma not in synsets[sense].lemmas:  # a name, which has capitals there, or a rude sense
                continue
            links = {cousin: COUSIN_SHARE for near in synsets[sense].similar for cousin in synsets[near].similar}
            for near, weight in (links | dict.fromkeys([sense, *synsets[sense].similar], 1)).items():
                for synonym in usable.intersection(synsets[near].lemmas) - {lemma}:
                    other = shares[synonym][near] * weight
                    sums[synonym] += [own * weight, other, own * other, own * other * (near == sense)]
        likeness = english_vectors().of(list(sums)) @ english_vectors().of([lemma])[0]
        alike = compress(sums.items(), likeness >= LEAST_LIKENESS)
        if kept := sorted((word, values) for word, values in alike if values[2] >= WEAKEST):
            yield f"{lemma} {part}", kept


def train_thesaurus(folder: Path) -> dict[str, Array]:
    """The arrays of a `Thesaurus`, for single words that the language models know well enough to judge."""
    common = english_ngrams().vocabulary.take(np.arange(len(english_vectors())))
    usable = {word for word in common if word.isalpha() and len(word) > 1 and not is_offensive(word)}
    entries = dict(entry for part in FILES for entry in _entries(folder, part, usable))
    pairs = [pair for synonyms in entries.values() for pair in synonyms]
    lemmas, numbers = np.unique([word for word, _ in pairs], return_inverse=True)
    return {
        **nest("entries", build_vocabulary(list(entries))),
        **nest("lemmas", build_strings(lemmas.tolist())),
        "bounds": bounds_of(np.array(list(map(len, entries.values())))).astype(np.uint32),
        "synonyms": numbers.astype(np.uint16),
        "shares": np.rint(np.log(np.clip([values for _, values in pairs], WEAKEST, 1)) / SHARE_STEP).astype(np.uint8),
    }
