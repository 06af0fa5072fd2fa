"""The tone of a longer text, from the sentences in it that clearly show feeling."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from lexling.arrays import Floats, Ints
from lexling.sentiment.classifier import LABELS, NEGATIVE, POSITIVE, Label, Sentiment, english_classifier, sentiments
from lexling.sentiment.context import Context
from lexling.text.cache import batches
from lexling.text.sentences import sentence_bounds, sentence_starts
from lexling.text.tokens import Tokens, tokenize

Tone = Literal["positive", "negative", "neutral", "mixed"]

CLEAR = 0.6  # the probability from which a sentence counts as felt
FEWEST_FELT = 0.25  # the share of a text that must be felt for it to have a tone
MIXED = 0.3  # the share of the felt part that the weaker side needs
TELLING_WORDS, TELLING_SHARE = 3, 0.4
LONGEST_WHOLE = 1500  # characters; the classifier has seen few longer texts


class Feeling(NamedTuple):
    """How many words there are, and how many of them are in clearly positive and clearly negative sentences."""

    words: int
    positive: int
    negative: int


NO_FEELING = Feeling(0, 0, 0)


class FeltSentence(NamedTuple):
    paragraph: int
    start: int
    end: int
    label: Label
    probability: float
    words: tuple[str, ...]  # those that did most to decide


def _word_counts(tokens: Tokens, bounds: Ints) -> Ints:
    return np.diff(np.append(0, np.cumsum(tokens.is_word))[bounds])


def feelings(tokens: Tokens, english: Sequence[bool]) -> list[Feeling]:
    """One for each paragraph."""
    if not any(english):
        return [NO_FEELING] * len(english)
    bounds = sentence_bounds(tokens)
    probabilities, owners = english_classifier().probabilities(tokens, bounds), tokens.paragraph_ids[bounds[:-1]]
    words = _word_counts(tokens, bounds) * np.array(english)[owners]
    columns = (words, words * (probabilities[:, POSITIVE] >= CLEAR), words * (probabilities[:, NEGATIVE] >= CLEAR))
    return list(map(Feeling, *(np.bincount(owners, column, len(english)).astype(int).tolist() for column in columns)))


def total_feeling(parts: Sequence[Feeling]) -> Feeling:
    return Feeling(*map(sum, zip(NO_FEELING, *parts, strict=True)))


def overall_tone(parts: Sequence[Feeling]) -> Tone | None:
    words, positive, negative = total_feeling(parts)
    if not words:
        return None
    if positive + negative < FEWEST_FELT * words:
        return "neutral"
    if min(positive, negative) >= MIXED * (positive + negative):
        return "mixed"
    return "positive" if positive > negative else "negative"


def _telling_words(tokens: Tokens, first: int, gains: Floats, negators: Ints) -> tuple[str, ...]:
    """The words that gain most, in their order. A negated one comes with its negation: "not at all good"."""
    best = np.argsort(-gains, kind="stable")[:TELLING_WORDS]
    ends = first + np.sort(best[gains[best] >= gains.max() * TELLING_SHARE])
    phrases = {int(negators[end]): end for end in ends.tolist()}
    text = tokens.texts[int(tokens.paragraph_ids[first])]
    return tuple(dict.fromkeys(text[tokens.starts[start] : tokens.ends[end]] for start, end in phrases.items()))


def felt_sentences(paragraphs: Sequence[str]) -> list[FeltSentence]:
    """The clearly positive and negative sentences of English paragraphs, in order."""
    tokens, classifier, found = tokenize(paragraphs), english_classifier(), []
    bounds = sentence_bounds(tokens)
    probabilities = classifier.probabilities(tokens, bounds)
    gains = classifier.contributions(tokens, bounds) * tokens.is_word[:, None]
    negators = Context(tokens, sentence_starts(tokens)).negators
    clear = (probabilities[:, [POSITIVE, NEGATIVE]].max(axis=1) >= CLEAR) & (_word_counts(tokens, bounds) > 0)
    for sentence in np.flatnonzero(clear).tolist():
        (first, end), column = bounds[sentence : sentence + 2].tolist(), int(probabilities[sentence].argmax())
        words = _telling_words(tokens, first, gains[first:end, column], negators)
        place = int(tokens.paragraph_ids[first]), int(tokens.starts[first]), int(tokens.ends[end - 1])
        found.append(FeltSentence(*place, LABELS[column], float(probabilities[sentence, column]), words))
    return found


def document_sentiment(paragraphs: Sequence[str]) -> Sentiment:
    """A short text is judged as a whole, and a long one by its sentences. Mixed feelings count as neutral."""
    if sum(map(len, paragraphs)) <= LONGEST_WHOLE:
        return sentiments([" ".join(paragraphs)])[0]
    parts = [part for batch in batches(paragraphs) for part in feelings(tokenize(batch), [True] * len(batch))]
    tone, (words, positive, negative) = overall_tone(parts), total_feeling(parts)
    return Sentiment(tone if tone in ("positive", "negative") else "neutral", (positive - negative) / max(words, 1))
