"""Which source word is translated next: a log-linear model of jumps, from the words and tags at both ends."""

from collections.abc import Sequence

import numpy as np

from lexling.arrays import Array, Floats, Hashes, Ints
from lexling.models.hashing import combine, hash_words
from lexling.translation.words import WordList

REACH = 7
JUMPS = np.array([jump for jump in range(-REACH, REACH + 1) if jump])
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
    salted = [combine(feature, _JUMP_CLASSES * len(features) + number) for number, feature in enumerate(features)]
    return (np.stack(salted) & np.uint64(WEIGHTS - 1)).astype(np.uint16)


def jump_scores(weights: Array, traits: Hashes) -> Floats:
    """Row `i + 1`, column `j`: the log-odds that word `j`, if still untranslated, comes right after word `i`."""
    count, margin = traits.shape[1], REACH + 3
    places = np.arange(-1, count)
    landings = places[:, None] + JUMPS
    inside = (landings >= 0) & (landings < count)
    features = jump_features(np.pad(traits, ((0, 0), (margin, margin))), places + margin)
    scores = np.where(inside, weights[features].sum(axis=0) * WEIGHT_STEP, -30)
    scores -= scores.max(axis=1, keepdims=True)
    table = np.full((count + 1, count), -12, np.float32)
    table[np.nonzero(inside)[0], landings[inside]] = scores[inside]
    return table
