"""The tone of a longer text, from the sentences in it that clearly show feeling."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from lexling.arrays import Floats, Ints, bounds_of, indices
from lexling.models.hashing import hash_words
from lexling.sentiment.classifier import LABELS, NEGATIVE, POSITIVE, Label, Sentiment, english_classifier
from lexling.sentiment.context import Context
from lexling.sentiment.words import sentences_of
from lexling.text.tokens import Tokens, tokenize

Tone = Literal["positive", "negative", "neutral", "mixed"]

CLEAR = 0.6  # the probability from which a sentence counts as felt
FEWEST_FELT = 0.25  # the share of a text that must be felt for it to have a tone
SENTENCE_WEIGHTS = (4, 20)
MIXED = 0.3  # the share of the felt part that the weaker side needs
TELLING_WORDS, TELLING_SHARE = 3, 0.4
PLAIN_WORD = 0.3  # a word outside the lexicon may tip the scales, but it explains less


class Feeling(NamedTuple):
    """The weight of some English sentences, and of the clearly positive and clearly negative among them."""

    total: int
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


def _weights(tokens: Tokens, bounds: Ints) -> Ints:
    """A sentence weighs as much as it has words, within bounds: "Ridiculous." is heard, and a ramble is not all."""
    words = np.diff(bounds_of(tokens.is_word)[bounds])
    weights: Ints = words.clip(*SENTENCE_WEIGHTS) * (words > 0)
    return weights


def feelings(tokens: Tokens, english: Sequence[bool]) -> list[Feeling]:
    """One for each paragraph."""
    if not any(english):
        return [NO_FEELING] * len(english)
    sentences = sentences_of(tokens)
    probabilities, owners = english_classifier().probabilities(sentences), tokens.paragraph_ids[sentences.bounds[:-1]]
    weights = _weights(tokens, sentences.bounds) * np.array(english)[owners]
    columns = [weights, *(weights * (probabilities[:, label] >= CLEAR) for label in (POSITIVE, NEGATIVE))]
    return list(map(Feeling, *(np.bincount(owners, column, len(english)).astype(int).tolist() for column in columns)))


def total_feeling(parts: Sequence[Feeling]) -> Feeling:
    return Feeling(*map(sum, zip(NO_FEELING, *parts, strict=True)))


def overall_tone(parts: Sequence[Feeling]) -> Tone | None:
    total, positive, negative = total_feeling(parts)
    if not total:
        return None
    if positive + negative < FEWEST_FELT * total:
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
    sentences = sentences_of(tokens)
    probabilities, bounds, negators = classifier.probabilities(sentences), sentences.bounds, Context(sentences).negators
    polar = classifier.lexicon.polarities(hash_words(sentences.keys))[sentences.ids] != 0
    gains = classifier.contributions(sentences) * np.where(polar, 1, PLAIN_WORD)[:, None]
    clear = (probabilities[:, [POSITIVE, NEGATIVE]].max(axis=1) >= CLEAR) & (_weights(tokens, bounds) > 0)
    for sentence in indices(clear).tolist():
        (first, end), column = bounds[sentence : sentence + 2].tolist(), int(probabilities[sentence].argmax())
        words = _telling_words(tokens, first, gains[first:end, column], negators)
        place = int(tokens.paragraph_ids[first]), int(tokens.starts[first]), int(tokens.ends[end - 1])
        found.append(FeltSentence(*place, LABELS[column], float(probabilities[sentence, column]), words))
    return found


def overall_sentiment(parts: Sequence[Feeling]) -> Sentiment:
    """Mixed feelings count as neutral."""
    tone, (total, positive, negative) = overall_tone(parts), total_feeling(parts)
    return Sentiment(tone if tone in ("positive", "negative") else "neutral", (positive - negative) / max(total, 1))
