"""Cut the decoder's phrases into words, for the word-by-word view."""

from collections.abc import Sequence

from lexling.translation.candidates import Feature
from lexling.translation.direction import Direction
from lexling.translation.keys import ARTICLES, is_word
from lexling.translation.lattice import Step
from lexling.translation.units import Unit, whole_word

USUAL_SENSE = -2.5  # the least log-probability with which a word of a phrase is shown by itself


def word_by_word(direction: Direction, units: Sequence[Unit], step: Step) -> list[Step]:
    """Words that the translation added are left out. An idiom, which shows none of its words' senses, stays whole."""
    if not direction.source.spaced:  # Chinese and Japanese have no articles, so the decoder has added them
        step = step._replace(words=tuple(word for word in step.words if word not in ARTICLES))
    left, steps, start = list(step.words), [], step.start
    matched = unmatched = False
    while start < step.end:
        end = start + len(whole_word(units[start : step.end], 0, direction.source))
        keys = tuple(unit.key for unit in units[start:end])
        phrases, features, _ = direction.glossary.candidates(keys)
        likely = [p for p, score in zip(phrases, features[:, Feature.FORWARD], strict=True) if score > USUAL_SENSE]
        words = next((phrase for phrase in [*likely, keys] if set(phrase) <= set(left)), ())
        left = [word for word in left if word not in words]
        if is_word(keys[0]) and (len(keys) > 1 or keys[0] not in direction.dropped):
            matched, unmatched = matched or bool(words), unmatched or not words
            words = words or (phrases or [keys])[0]
        steps.append(Step(start, end, words))
        start = end
    explained = all(word in direction.inserted or not is_word(word) for word in left)
    return steps if (explained and not unmatched) or (matched and not direction.source.spaced) else [step]
