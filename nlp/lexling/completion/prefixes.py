"""Finding the words that start with what was typed, exactly or but for one slip."""

from collections.abc import Sequence

import numpy as np

from lexling.arrays import Array, Ints, indices


def initials(words: Sequence[str], width: int) -> Array:
    """Row `n` holds byte `n` of every word, or zero past its end. Bytes past the width are never compared."""
    fixed = np.array([word.encode(errors="replace") for word in words], f"S{width}")
    return np.ascontiguousarray(fixed.view(np.uint8).reshape(len(words), width).T)


def _narrow(letters: Array, words: Ints, place: int, wanted: bytes) -> Ints:
    """Those of the words that read `wanted` from this place on."""
    for row, letter in zip(letters[place:], wanted, strict=False):
        if not len(words):
            break
        words = words[row[words] == letter]
    return words


def starting_with(letters: Array, prefix: str) -> Ints:
    """In order, the numbers of the words that start with a non-empty prefix."""
    typed = prefix.encode()
    return _narrow(letters, indices(letters[0] == typed[0]), 1, typed[1:])


def nearly_starting_with(letters: Array, prefix: str) -> Ints:
    """In order, the words that would start with the prefix but for one wrong, extra, missing or swapped letter."""
    typed = prefix.encode()[: len(letters) - 1]
    words: Ints = indices((letters[:2] == typed[0]).any(axis=0) | (letters[:2] == typed[1]).any(axis=0))
    found = []
    for place in range(len(typed)):
        letter, rest = typed[place : place + 1], typed[place + 1 :]
        found += [_narrow(letters, words, place + 1, rest), _narrow(letters, words, place + 1, letter + rest)]
        if rest:
            found += [
                _narrow(letters, words, place, rest),
                _narrow(letters, words, place, rest[:1] + letter + rest[1:]),
            ]
        words = _narrow(letters, words, place, letter)
    return np.setdiff1d(np.concatenate(found), words)
