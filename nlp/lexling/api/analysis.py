"""Linguistic analysis from Python, and for `lexling analyze`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise
from operator import and_
from typing import NamedTuple

from lexling.api.arguments import word_list
from lexling.markup.reader import read_prose
from lexling.sentiment.classifier import Sentiment, sentiments
from lexling.sentiment.tone import Feeling, feelings, overall_sentiment
from lexling.syntax.sentences import NamedEntity, Placed, Sentence, Token, english_sentences, foreign_sentences
from lexling.syntax.tagging import tag_tokens
from lexling.text.cache import batches
from lexling.text.language import paragraph_languages
from lexling.text.prose import Prose
from lexling.text.tokens import tokenize
from lexling.topics.keyphrases import rank_phrases
from lexling.topics.phrases import phrases_of

KEY_PHRASES = 10
LONGEST_WHOLE = 1500  # characters; the sentiment classifier has seen few longer texts
BATCH_CHARACTERS = 150_000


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
    feeling: Feeling
    sentences: list[Sentence]


def analyze(text: str, format: str = "text", *, trees: bool = False, words: Iterable[str] = ()) -> Analysis:
    """The language, sentiment, key phrases and sentences of a text. `trees` also parses, which is slower."""
    return analyze_all([read_prose(text, format)], trees, frozenset(word_list(words)))[0]


def _read(places: Sequence[Placed], by_sentence: Sequence[bool], trees: bool, words: frozenset[str]) -> list[_Reading]:
    """`by_sentence` marks the paragraphs of documents that are too long to have their sentiment judged as a whole."""
    tokens = tokenize([place.paragraph.text for place in places], words)
    languages = paragraph_languages(tokens)
    english, sentences, tagged = [language == "en" for language in languages], [], None
    if any(english):
        tagged = tag_tokens(tokens, [place.paragraph.kind == "heading" for place in places], english)
        sentences += english_sentences(places, tagged, trees)
    if not all(english):
        sentences += foreign_sentences(places, languages, tokens)
    phrases, felt = phrases_of(tokens, english, tagged), feelings(tokens, list(map(and_, english, by_sentence)))
    readings = [_Reading(*facts, []) for facts in zip(tokens.texts, languages, phrases, felt, strict=True)]
    for owner, sentence in sentences:
        readings[owner].sentences.append(sentence)
    return readings


def _sentiments(documents: list[list[_Reading]]) -> Iterator[Sentiment]:
    """Of the English paragraphs. A short text is judged as a whole, and a long one by its sentences."""
    texts = [[reading.text for reading in readings if reading.language == "en"] for readings in documents]
    judged = iter(sentiments([" ".join(own) for own in texts if not _is_long(own)]))
    for own, readings in zip(texts, documents, strict=True):
        yield overall_sentiment([reading.feeling for reading in readings]) if _is_long(own) else next(judged)


def _is_long(texts: Iterable[str]) -> bool:
    return sum(map(len, texts)) > LONGEST_WHOLE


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
    flat, readings = list(chain.from_iterable(places)), list[_Reading]()
    long = [fact for own in places for fact in [_is_long(place.paragraph.text for place in own)] * len(own)]
    for batch in batches([place.paragraph.text for place in flat], BATCH_CHARACTERS):
        part = slice(len(readings), len(readings) + len(batch))
        readings += _read(flat[part], long[part], trees, whole_words)
    parts = [readings[first:end] for first, end in pairwise(accumulate(map(len, places), initial=0))]
    return list(map(_summary, parts, _sentiments(parts)))
