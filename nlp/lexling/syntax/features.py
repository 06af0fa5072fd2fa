"""Turns the attributes of words into the feature keys of a sequence labeller."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from lexling.arrays import Array, Hashes, Ints, run_starts
from lexling.models.hashing import hash_words, scramble
from lexling.models.linear import SequenceLabeller

Attributes = Mapping[str, Array]  # by name: a small number or a hash for each word
REACH = 3
OUTSIDE = 2**63
WORDS_AT_ONCE = 8192
KEYS_AT_ONCE = 512


class Templates:
    """Feature templates such as `word[-1]+shape`: the word before, together with this word's shape."""

    def __init__(self, specification: str) -> None:
        names = specification.split()
        self.count = len(names)
        parts = [[self._slot(part) for part in name.split("+")] for name in names]
        slots = sorted({slot for template in parts for slot in template})
        self._attributes = sorted({attribute for attribute, _ in slots})
        self._rows = np.array([self._attributes.index(attribute) for attribute, _ in slots])
        self._offsets = np.array([offset for _, offset in slots])
        self._slot_salts = hash_words([f"{attribute}{offset}" for attribute, offset in slots])[:, None]
        widest = max(map(len, parts))
        # Short templates are filled up with a slot of zeros, which comes last.
        self._members = np.array([[*map(slots.index, template), *[-1] * widest][:widest] for template in parts])
        self._salts = hash_words(names)[:, None]

    @staticmethod
    def _slot(part: str) -> tuple[str, int]:
        attribute, _, offset = part.removesuffix("]").partition("[")
        return attribute, int(offset or 0)

    def keys(self, attributes: Attributes, bounds: Ints) -> Hashes:
        """Keys shaped (templates, words) for the sentences `bounds[n]:bounds[n + 1]`."""
        lengths = np.diff(bounds)
        places = np.arange(lengths.sum()) + REACH * np.repeat(np.arange(1, len(bounds)), lengths)
        padded = np.full((len(self._attributes), len(places) + REACH * len(bounds)), OUTSIDE, np.uint64)
        for row, name in zip(padded, self._attributes, strict=True):
            row[places] = attributes[name][bounds[0] : bounds[-1]]
        shifts = (self._rows * padded.shape[1] + self._offsets)[:, None]
        keys = np.empty((len(self._members), len(places)), np.uint64)
        for start in range(0, len(places), KEYS_AT_ONCE):
            part = slice(start, start + KEYS_AT_ONCE)
            slots = scramble(padded.take(shifts + places[part]) + self._slot_salts)
            slots = np.concatenate([slots, np.zeros_like(slots[:1])])
            keys[:, part] = slots[self._members].sum(axis=1) + self._salts
        return keys


def label_words(labeller: SequenceLabeller, templates: Templates, attributes: Attributes, bounds: Ints) -> Ints:
    """Each word's label, found a few thousand words at a time so that memory stays small."""
    labels = np.zeros(bounds[-1], np.uint8)
    firsts = run_starts(bounds[:-1] // WORDS_AT_ONCE).tolist()
    for first, end in pairwise([*firsts, len(bounds) - 1]):
        part = bounds[first : end + 1]
        labels[part[0] : part[-1]] = labeller.label(templates.keys(attributes, part), part - part[0])
    return labels
