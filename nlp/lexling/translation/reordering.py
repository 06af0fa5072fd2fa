"""Which source word is translated next: a log-linear model of jumps, from the words and tags at both ends."""

from collections.abc import Sequence

import numpy as np

from lexling.arrays import Array, Floats, Hashes, Ints, bounds_of
from lexling.models.hashing import combine, hash_words
from lexling.text.words import PLACEHOLDER
from lexling.translation.direction import Direction
from lexling.translation.keys import LITERALS, MOVABLE_MARKS, QUESTION
from lexling.translation.units import Unit
from lexling.translation.words import WordList

REACH = 7
JUMPS = np.array([jump for jump in range(-REACH, REACH + 1) if jump])
MARGIN = REACH + 3  # empty places around a sentence, so that no feature sees the next
BACK = REACH + 1
SHIFTS = np.arange(-BACK, 3 * REACH)  # from the end of one phrase to the start of the next: a jump, less one
TOO_FAR = -12.0
BY_POSITION = ("%", "{}")  # fields that are filled in order, and so must stay in order
WEIGHTS = 2**15
WEIGHT_STEP = 1 / 16
COMMON = 4.5  # on Zipf's scale; rarer words are known by their tags and endings alone
_JUMP_CLASSES = np.digitize(JUMPS, [-3, -1, 0, 2, 3, 5])


def word_traits(words: Sequence[str], word_list: WordList) -> Hashes:
    """Three rows: each word if it is common, its tags, and its tags with its ending."""
    tags = [f"{word_list.likely_tags(word)}" if word[:1].isalpha() else word for word in words]
    common = [word if word_list.frequency(word) >= COMMON else tag for word, tag in zip(words, tags, strict=True)]
    endings = [tag + word[-2:] for word, tag in zip(words, tags, strict=True)]
    return hash_words(common + tags + endings).reshape(3, -1)


def jump_features(traits: Hashes, places: Ints) -> Array:
    """Indexes of weights, by feature, place and jump. `traits` has a column to spare beyond every landing."""
    word, tag, ending = traits
    here, there = places[:, None], places[:, None] + JUMPS
    features = [
        *(trait[place] for trait in (word, ending) for place in (here, there)),
        word[here + 1],
        word[there - 1],
        combine(tag[here], tag[there]),
        combine(combine(tag[here], tag[here + 1]), tag[here + 2]),
        combine(combine(tag[there], tag[there - 1]), tag[there + 1]),
        combine(tag[here], tag[here - 1]),
    ]
    salts = _JUMP_CLASSES * len(features) + np.arange(len(features))[:, None, None]
    return (combine(np.stack(np.broadcast_arrays(*features)), salts) & np.uint64(WEIGHTS - 1)).astype(np.uint16)


def jump_scores(direction: Direction, sentences: Sequence[Sequence[Unit]]) -> Floats:
    """By place and by each of SHIFTS: the log-odds that the unit there, if untranslated, comes next."""
    lengths = np.array([len(units) for units in sentences])
    owners = np.arange(len(lengths)).repeat(lengths + 1)
    befores = np.arange(len(owners)) + MARGIN * (owners + 1)  # the unit before each place, among margins
    is_unit = np.zeros(befores[-1] + MARGIN + 1, bool)
    is_unit[np.delete(befores, bounds_of(lengths + 1)[:-1])] = True
    traits = np.zeros((3, len(is_unit)), np.uint64)
    found = word_traits([*(unit.key for units in sentences for unit in units), "."], direction.source.words)
    # The training text ends its sentences with marks, and a last word without one would be taken for a mark.
    unclosed = befores[bounds_of(lengths + 1)[1:] - 1][[units[-1].is_word for units in sentences]]
    traits[:, is_unit], traits[:, unclosed + 1] = found[:, :-1], found[:, -1:]
    inside = is_unit[befores[:, None] + JUMPS]
    scores = direction.jump_weights.take(jump_features(traits, befores)).sum(axis=0) * WEIGHT_STEP
    scores = np.where(inside, scores, -30)
    table = np.full((len(befores), len(SHIFTS)), TOO_FAR, np.float32)
    table[:, JUMPS - 1 + BACK] = np.where(inside, scores - scores.max(axis=1, keepdims=True), TOO_FAR)
    return table


def _holds_back(before: Unit, unit: Unit) -> bool:
    """The models know too little of code to move it into another clause."""
    return unit.after_markup or (before.key == PLACEHOLDER and unit.key == ",")


def walls_of(sentences: Sequence[Sequence[Unit]]) -> Ints:
    """For each place, the next that no reordering crosses: markup, brackets, quotes and a sentence's ends."""
    walled = []
    for units in sentences:
        fixed = [
            not (u.is_word or u.key in LITERALS or u.key in MOVABLE_MARKS) or u.key in (QUESTION, *".?!") for u in units
        ]
        own = [fixed[p - 1] or fixed[p] or _holds_back(units[p - 1], units[p]) for p in range(1, len(units))]
        for place in [p for p, u in enumerate(units) if u.key == PLACEHOLDER and u.text.startswith(BY_POSITION)][1:]:
            own[place - 1] = True
        walled += [True, *own, True]
    walls = np.flatnonzero([*walled, True])
    return walls[walls.searchsorted(np.arange(len(walled)), "right")]
