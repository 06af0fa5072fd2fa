"""Finds the lexicon's words that look or sound like a given one."""

import re
from collections.abc import Sequence

import numpy as np

from lexling.arrays import Hashes, Ints, bounds_of, expand_ranges, run_starts
from lexling.models.hashing import code_points, hash_words
from lexling.models.table import HashTable
from lexling.spelling.lexicon import Lexicon

LONGEST_WORD = 32
_SOUNDS = {
    "tion": "Xn", "sion": "Xn", "cian": "Xn", "tch": "X", "sch": "sk", "ch": "X", "sh": "X", "ph": "f", "ght": "t",
    "gh": "", "ce": "se", "ci": "si", "cy": "si", "c": "k", "qu": "k", "q": "k", "x": "ks", "z": "s", "dg": "j",
    "ge": "je", "gi": "ji", "kn": "n", "wr": "r", "wh": "w", "ps": "s", "'": "",
}  # fmt: skip
_SPELLED_SOUND = re.compile("|".join(_SOUNDS))
_INNER_VOWELS = re.compile(r"(?<=.)[aeiouyhw]+")
_DOUBLED = re.compile(r"(.)\1+")


def sound_key(word: str) -> str:
    """The consonant sounds of a folded word, roughly; words that sound alike mostly share it."""
    sounds = _SPELLED_SOUND.sub(lambda match: _SOUNDS[match[0]], word)
    key = _DOUBLED.sub(r"\1", _INNER_VOWELS.sub("", sounds))
    return "a" + key[1:] if key[:1] in "aeiou" else key


def letter_sets(words: Sequence[str]) -> Hashes:
    """A bit for each letter that a word has, and another for each that it has twice. An edit flips two at most."""
    bounds = bounds_of(np.fromiter(map(len, words), np.int64, len(words)))
    owners, _ = expand_ranges(bounds[:-1], bounds[1:])
    counts = np.bincount(owners * 32 + code_points("".join(words)) % 32, minlength=len(words) * 32).reshape(-1, 32)
    return np.packbits(np.hstack([counts > 0, counts > 1]), axis=1).view(np.uint64).ravel()


def most_edits(length: int) -> int:
    """How far a misspelling of this length may be from its word, unless the two sound alike."""
    return 1 if length < 4 else 2 if length < 9 else 3


class Neighbours:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, model = lexicon, lexicon.neighbour_index
        self._letter_sets, self._length_bounds = model["letter_sets"], model["length_bounds"]
        self._initials, self._reach = model["initials"], model["reach"]
        self._sounds, self._sound_bounds = HashTable(model.part("sounds")), model["sounds.bounds"]
        self._sound_entries = model["sounds.entries"]

    def _spelled_like(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        """Pairs that the letters and lengths do not rule out. Only common words are sought beyond one edit."""
        sets, limits = letter_sets(words), np.array([most_edits(len(word)) for word in words])
        found = []
        for word, letters, limit in zip(words, sets, limits.tolist(), strict=True):
            first, last = self._length_bounds[[max(len(word) - limit, 0), len(word) + limit + 1]]
            found.append(np.flatnonzero(np.bitwise_count(self._letter_sets[first:last] ^ letters) <= 2 * limit) + first)
        owners, entries = np.repeat(np.arange(len(words)), [len(each) for each in found]), np.concatenate(found)
        lengths = np.searchsorted(self._length_bounds, entries, "right") - 1
        flips = np.bitwise_count(self._letter_sets[entries] ^ sets[owners])
        flips = flips + np.abs(lengths - np.array([len(word) for word in words])[owners])
        other_initial = self._initials[entries] != np.array([ord(word[0]) % 256 for word in words])[owners]
        limit_of_pair = np.minimum(limits[owners], self._reach[entries])
        near = flips <= np.maximum(2 * limit_of_pair - 2 * other_initial, 2)
        return owners[near], entries[near]

    def _sounding_like(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        found, slots, _ = self._sounds.probe(hash_words([sound_key(word) for word in words]))
        owners, places = expand_ranges(self._sound_bounds[slots], self._sound_bounds[slots + found])
        return owners, self._sound_entries[places]

    def find(self, words: Sequence[str], wanted: Ints) -> tuple[Ints, Ints, Ints, Ints]:
        """For folded words: which word, the entry near it, the edits between them, and whether they sound alike.

        Each word's `wanted` entry, unless it is -1, is included however far it is.
        """
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import cpdist

        size = len(self._lexicon.words)
        spelled, sounding = (a * size + b for a, b in (self._spelled_like(words), self._sounding_like(words)))
        named = (np.arange(len(words)) * size + wanted)[wanted >= 0]
        pairs = np.sort(np.concatenate([sounding * 2, spelled * 2 + 1, named * 2 + 1]))
        pairs = pairs[run_starts(pairs // 2)]
        (owners, entries), alike = np.divmod(pairs // 2, size), 1 - pairs % 2
        spellings = [spelling.lower() for spelling in self._lexicon.words.take(entries)]
        edits = cpdist([words[owner] for owner in owners.tolist()], spellings, scorer=OSA.distance, dtype=np.int32)
        limits = np.array([most_edits(len(word)) for word in words])[owners]
        near = (edits <= limits * (1 + alike)) | (entries == wanted[owners])
        return owners[near], entries[near], edits[near], alike[near]
