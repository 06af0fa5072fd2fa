"""Finds the lexicon's words that look or sound like a given one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexling.arrays import indices
from lexling.models.hashing import hash_words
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


def letter_set(word: str) -> int:
    """A bit for each letter that a word has, and another for each that it has twice. An edit flips two at most."""
    bits = 0
    for letter in word:
        bit = 1 << (ord(letter) % 32 ^ 7)  # in each byte, the first letter has the highest bit
        bits |= (bits & bit) << 32 | bit
    return bits


def most_edits(length: int) -> int:
    """How far a misspelling of this length may be from its word, unless the two sound alike."""
    return 1 if length < 4 else 2 if length < 9 else 3


class Neighbour(NamedTuple):
    entry: int
    text: str
    edits: int
    alike: bool  # in sound


class Neighbours:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, model = lexicon, lexicon.neighbour_index
        self._letter_sets, self._length_bounds = model["letter_sets"], model["length_bounds"]
        self._initials, self._reach = model["initials"], model["reach"]
        self._sounds, self._sound_bounds = HashTable(model.part("sounds")), model["sounds.bounds"]
        self._sound_entries = model["sounds.entries"]

    def _spelled_like(self, word: str) -> list[int]:
        """Entries that the letters and lengths do not rule out. Only common words are sought beyond one edit."""
        limit, bounds = most_edits(len(word)), self._length_bounds
        first, last = bounds.item(max(len(word) - limit, 0)), bounds.item(len(word) + limit + 1)
        all_flips = np.bitwise_count(self._letter_sets[first:last] ^ letter_set(word))
        near = indices(all_flips <= 2 * limit)
        entries = near + first
        flips = all_flips[near] + abs(bounds.searchsorted(entries, "right") - (len(word) + 1))
        edits = np.minimum(self._reach[entries], limit) - (self._initials[entries] != ord(word[0]) % 256)
        return list(entries[flips <= 2 * np.maximum(edits, 1)].tolist())

    def _sounding_like(self, words: Sequence[str]) -> Iterator[set[int]]:
        found, slots, _ = self._sounds.probe(hash_words([sound_key(word) for word in words]))
        for slot, is_found in zip(slots.tolist(), found.tolist(), strict=True):
            yield set(self._sound_entries[self._sound_bounds[slot] : self._sound_bounds[slot + is_found]].tolist())

    def find(self, words: Sequence[str], wanted: Sequence[int]) -> Iterator[list[Neighbour]]:
        """The entries near each folded word. Its `wanted` entry, unless negative, is included however far it is."""
        from rapidfuzz.distance.OSA import distance

        for word, named, alike in zip(words, wanted, self._sounding_like(words), strict=True):
            entries, limit = (
                sorted(alike.union(self._spelled_like(word), [named] * (named >= 0))),
                most_edits(len(word)),
            )
            yield [
                Neighbour(entry, text, edits, entry in alike)
                for entry, text in zip(entries, self._lexicon.words.take(np.array(entries, np.int64)), strict=True)
                if (edits := distance(word, text.lower())) <= limit * (1 + (entry in alike)) or entry == named
            ]
