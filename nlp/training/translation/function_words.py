"""The small words that need care: those that come and go in translation, and negations, which must not."""

from collections.abc import Sequence

import numpy as np

from lexling.arrays import Array
from lexling.translation.keys import HYPHEN, is_word
from lexling.translation.words import WordList
from training.translation.english import negations
from training.translation.parallel import Side
from training.translation.phrases import Text

LEAST_USES = 150
INSERTED_WORDS = 8
VERY_COMMON = 6.0  # on Zipf's scale


def _unaligned(side: Side, text: Text) -> tuple[Array, Array]:
    """Each key's uses without a counterpart, and all its uses."""
    return np.bincount(side.ids, ~text.aligned()), np.bincount(side.ids)


def dropped_words(side: Side, text: Text, words: WordList) -> dict[str, float]:
    """The words that may go untranslated, with the log-probability of that."""
    loose, uses = _unaligned(side, text)
    rates = {side.keys[n]: float(loose[n] / uses[n]) for n in np.flatnonzero(uses >= LEAST_USES)}
    return {
        key: round(float(np.log(rate)), 2)
        for key, rate in rates.items()
        if (is_word(key) or key in (",", HYPHEN)) and rate > (0.12 if words.frequency(key) >= VERY_COMMON else 0.3)
    }


def inserted_words(side: Side, text: Text) -> dict[str, float]:
    """The words that most often appear from nowhere, with the logarithm of their share of such cases."""
    loose, _ = _unaligned(side, text)
    commonest = [n for n in np.argsort(-loose)[: 3 * INSERTED_WORDS] if is_word(side.keys[n])][:INSERTED_WORDS]
    return {side.keys[n]: round(float(np.log(loose[n] / loose.sum())), 2) for n in commonest}


def negating_words(sides: Sequence[Side], texts: Sequence[Text]) -> list[str]:
    """Foreign words that are aligned with English negations, and that negate a sentence without another's help."""
    foreign, english = sides
    denies = np.isin(english.keys, negations(english.keys))[english.ids]
    negated = np.bincount(texts[1].sentences, denies, len(english.bounds)) > 0
    linked = foreign.ids[texts[0].links]
    denials = np.bincount(linked, denies[texts[1].links])
    suspects = np.flatnonzero((denials >= 8) & (denials > 0.15 * np.bincount(linked)))
    words, explained = [], np.zeros(len(negated), bool)
    for number in suspects[np.argsort(-denials[suspects])]:
        sentences = texts[0].sentences[foreign.ids == number]
        alone = negated[sentences[~explained[sentences]]]
        if len(alone) >= 5 and alone.mean() > 0.75:
            words.append(foreign.keys[number])
            explained[sentences] = True
    return words
