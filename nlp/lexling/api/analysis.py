"""Linguistic analysis from Python, and for `lexling analyze`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from lexling.api.arguments import word_list
from lexling.markup.reader import read_prose
from lexling.sentiment.classifier import Sentiment, sentiments
from lexling.sentiment.tone import LONGEST_WHOLE, document_sentiment
from lexling.syntax.sentences import NamedEntity, Placed, Sentence, Token, english_sentences, foreign_sentences
from lexling.syntax.tagging import tag
from lexling.text.cache import batches
from lexling.text.language import paragraph_languages
from lexling.text.prose import Prose
from lexling.text.tokens import tokenize
from lexling.topics.keyphrases import rank_phrases
from lexling.topics.phrases import tagged_phrases, untagged_phrases

KEY_PHRASES = 10
NO_SENTIMENT = Sentiment("neutral", 0.0)


class Analysis(NamedTuple):
    language: str  # of most of the text; "und" where there is none, or it is not known
    sentiment: Sentiment  # of the English part
    keyphrases: list[str]
    sentences: list[Sentence]

    @property
    def tokens(self) -> list[Token]:
        return [token for sentence in self.sentences for token in sentence.tokens]

    @property
    def entities(self) -> list[NamedEntity]:
        return [entity for sentence in self.sentences for entity in sentence.entities]


class _Reading(NamedTuple):
    """Of one paragraph."""

    text: str
    language: str
    phrases: bytes
    sentences: list[Sentence]


def analyze(text: str, format: str = "text", *, trees: bool = False, words: Iterable[str] = ()) -> Analysis:
    """The language, sentiment, key phrases and sentences of a text. `trees` also parses, which is slower."""
    return analyze_all([read_prose(text, format)], trees, frozenset(word_list(words)))[0]


def _read(places: Sequence[Placed], trees: bool, whole_words: frozenset[str]) -> list[_Reading]:
    texts = [place.paragraph.text for place in places]
    languages = paragraph_languages(tokenize(texts))
    readings = [_Reading(text, language, b"", []) for text, language in zip(texts, languages, strict=True)]
    for is_english in {language == "en" for language in languages}:
        numbers = [n for n, language in enumerate(languages) if (language == "en") == is_english]
        own_places, own_texts = [places[n] for n in numbers], [texts[n] for n in numbers]
        if is_english:
            tagged = tag(own_texts, [place.paragraph.kind == "heading" for place in own_places], whole_words)
            sentences, phrases = english_sentences(own_places, tagged, trees), tagged_phrases(tagged)
        else:
            sentences = foreign_sentences(own_places, [languages[n] for n in numbers], tokenize(own_texts, whole_words))
            phrases = untagged_phrases(own_texts, whole_words)
        for number, found in zip(numbers, phrases, strict=True):
            readings[number] = readings[number]._replace(phrases=found)
        for owner, sentence in sentences:
            readings[numbers[owner]].sentences.append(sentence)
    return readings


def _sentiments(documents: list[list[str]]) -> Iterator[Sentiment]:
    """Short documents are judged in one batch."""
    short = [" ".join(texts) for texts in documents if 0 < sum(map(len, texts)) <= LONGEST_WHOLE]
    judged = iter(sentiments(short) if short else ())
    for texts in documents:
        size = sum(map(len, texts))
        yield document_sentiment(texts) if size > LONGEST_WHOLE else next(judged) if size else NO_SENTIMENT


def _summary(readings: list[_Reading], sentiment: Sentiment) -> Analysis:
    sizes = Counter[str]()
    for reading in readings:
        sizes[reading.language] += sum(len(sentence.tokens) for sentence in reading.sentences)
    ranked = rank_phrases([it.text for it in readings], [it.phrases for it in readings], KEY_PHRASES)
    sentences = sorted((sentence for it in readings for sentence in it.sentences), key=lambda it: it.start)
    language = sizes.most_common(1)[0][0] if sentences else "und"
    return Analysis(language, sentiment, [phrase.text for phrase in ranked], sentences)


def analyze_all(documents: Sequence[Prose], trees: bool, whole_words: frozenset[str] = frozenset()) -> list[Analysis]:
    """One call for many small documents is much faster than a call for each."""
    places = [[Placed(prose.source, *found) for found in prose.paragraphs()] for prose in documents]
    waiting, readings = (place for own in places for place in own), []
    for batch in batches([place.paragraph.text for own in places for place in own]):
        readings += _read(list(islice(waiting, len(batch))), trees, whole_words)
    parts = [readings[first:end] for first, end in pairwise(accumulate(map(len, places), initial=0))]
    english = [[reading.text for reading in part if reading.language == "en"] for part in parts]
    return list(map(_summary, parts, _sentiments(english)))
