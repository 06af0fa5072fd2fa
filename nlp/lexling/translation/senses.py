"""A word's translations, ranked by the words around it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexling.arrays import Bools, Floats
from lexling.lm.ngrams import UNKNOWN
from lexling.translation.analogy import inflected
from lexling.translation.candidates import Feature
from lexling.translation.direction import Direction
from lexling.translation.keys import ARTICLES, is_word
from lexling.translation.table import Phrase
from lexling.translation.topic import associations, meanings, topic_fit
from lexling.translation.words import Case

BACKWARD, FLUENCY, TOPIC, CHOSEN = 0.15, 0.5, 9.0, 4.0
GRAMMAR = 6.4  # on Zipf's scale
LEAST_NAME = -2.0  # a less likely name for an ordinary word comes from a wrong alignment
LEAST_FORM = 1.0
LEAST_ODDS = -6.0  # against the likeliest translation, whatever the context


class Context(NamedTuple):
    """Words of the target language."""

    before: Sequence[str] = ()
    after: Sequence[str] = ()
    chosen: Sequence[str] = ()  # what the decoder made of the word, perhaps together with its neighbours


def _fluency(direction: Direction, phrase: Phrase, context: Context) -> float:
    """How much likelier the words around make a phrase than it is by itself."""
    before, after = ["", "", "", *context.before][-3:], context.after[:2]
    ids, model = direction.model_ids([*before, *phrase, *after])[-1], direction.models[-1]
    alone = np.append([UNKNOWN] * len(before), ids[len(before) : len(before) + len(phrase)])
    within, without = (model.score(np.lib.stride_tricks.sliding_window_view(row, 4))[0].sum() for row in (ids, alone))
    return float(within - without)


def _core(direction: Direction, phrase: Phrase) -> Phrase:
    """The phrase without the articles, prepositions and marks that the text happened to put beside it."""
    words = direction.target.words
    content = [n for n, word in enumerate(phrase) if is_word(word) and words.frequency(word) < GRAMMAR]
    core = phrase[content[0] : content[-1] + 1] if content else filter(is_word, phrase)
    return tuple(word.removesuffix("'s") for word in core)


def _unlikely_forms(direction: Direction, phrases: Sequence[Phrase], scores: Floats) -> Bools:
    """Which phrases are only a rarer English inflection of another, or another with an article."""
    by_phrase = dict(zip(phrases, scores.tolist(), strict=True))

    def is_unlikely(phrase: Phrase) -> bool:
        forms = (by_phrase.get(form, -np.inf) for form, _ in inflected(phrase, direction.target.words))
        return max(forms) > by_phrase[phrase] + LEAST_FORM or (phrase[0] in ARTICLES and phrase[1:] in by_phrase)

    return np.array([direction.into_english and is_unlikely(phrase) for phrase in phrases])


def ranked_senses(direction: Direction, phrase: Phrase, context: Context | None = None) -> list[tuple[float, Phrase]]:
    """Scores and translations, best first. Translations that differ in function words alone are given once."""
    phrases, features, _ = direction.glossary.candidates(phrase)
    if not phrases:
        return []
    scores = features[:, Feature.FORWARD] + BACKWARD * features[:, Feature.BACKWARD]
    scores += (features[:, Feature.FORWARD_WORDS] - features[:, Feature.FORWARD]).clip(max=0) / 3
    likely = scores >= scores.max() + LEAST_ODDS
    if direction.into_english and direction.source.spaced and direction.source.words.case(phrase[0]) == Case.LOWER:
        names = np.array([direction.target.words.case(words[-1]) != Case.LOWER for words in phrases])
        likely &= ~names | (scores >= scores.max() + LEAST_NAME)
    likely &= ~_unlikely_forms(direction, phrases, scores)
    if context and direction.models:
        scores += [FLUENCY * _fluency(direction, words, context) for words in phrases]
        scores += [CHOSEN * (set(words) <= set(context.chosen)) for words in phrases]
    if context and direction.into_english:
        own = np.array([meanings(words).sum(axis=0) for words in phrases])
        scores += TOPIC * topic_fit(associations(own, meanings(["", *context.before, *context.after])))
    senses: dict[Phrase, tuple[float, Phrase]] = {}
    for number in np.argsort(-scores, kind="stable").tolist():
        words = phrases[number]
        fragment = context and any(set(words) < set(other) <= set(context.chosen) for _, other in senses.values())
        if likely[number] and not fragment and all(is_word(word) for word in (words[0], words[-1])):
            senses.setdefault(_core(direction, words), (float(scores[number]), words))
    return list(senses.values())
