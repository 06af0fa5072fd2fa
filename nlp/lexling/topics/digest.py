"""The facts about a stretch of text (length, tone, key phrases, related files), added up from its paragraphs'."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lexling.sentiment.tone import NO_FEELING, Feeling, Tone, feelings, overall_tone
from lexling.syntax.tagging import Tagged, tag_tokens
from lexling.text.cache import batches
from lexling.text.language import paragraph_languages
from lexling.text.tokens import tokenize
from lexling.text.words import Kind
from lexling.topics.index import Index
from lexling.topics.keyphrases import KeyPhrase, rank_phrases
from lexling.topics.phrases import joined_records, phrases_of
from lexling.topics.related import Related, related

WORDS_PER_MINUTE = 230
LEAST_ENGLISH = 0.4  # a heading that is too short to tell does not give a foreign text a tone
RELATED_FILES, RELATED_TERMS, LEAST_COSINE, FEWEST_TERMS = 5, 40, 0.1, 4


class Wanted(NamedTuple):
    """A model that no wanted fact needs is never loaded."""

    tone: bool = True
    topic: bool = True
    related: bool = True
    whole_words: frozenset[str] = frozenset()  # the project's Chinese and Japanese terms


class ParagraphFacts(NamedTuple):
    words: int
    feeling: Feeling
    phrases: bytes


class Digest(NamedTuple):
    words: int
    tone: Tone | None  # None for text that is not English
    phrases: Sequence[KeyPhrase]
    related: Sequence[Related]

    @property
    def length(self) -> str:
        hours, minutes = divmod(max(round(self.words / WORDS_PER_MINUTE), 1), 60)
        time = f"{hours} h {minutes} min" if hours else f"{minutes} min"
        return f"{self.words:,} {'word' if self.words == 1 else 'words'}, {time} read"


class Digester:
    """Remembers each paragraph's facts. `checkpoint` runs between batches and may raise; finished work is kept."""

    def __init__(
        self,
        wanted: Wanted,
        batch: int = 120_000,
        checkpoint: Callable[[], None] = lambda: None,
        on_tagged: Callable[[Tagged], None] = lambda tagged: None,
    ) -> None:
        """`on_tagged` sees each batch that is tagged, so that others need not tag it again."""
        self.wanted, self._batch, self._checkpoint, self._on_tagged = wanted, batch, checkpoint, on_tagged
        self._known: dict[str, ParagraphFacts] = {}

    def unread_characters(self, texts: Sequence[str]) -> int:
        return sum(len(text) for text in texts if text not in self._known)

    def keep_only(self, texts: Sequence[str]) -> None:
        self._known = {text: self._known[text] for text in texts if text in self._known}

    def facts(self, texts: Sequence[str]) -> list[ParagraphFacts]:
        known = self._known
        for batch in batches(list(dict.fromkeys(text for text in texts if text not in known)), self._batch):
            self._checkpoint()
            known.update(zip(batch, self._analyze(batch), strict=True))
        return [known[text] for text in texts]

    def _analyze(self, texts: Sequence[str]) -> list[ParagraphFacts]:
        tokens = tokenize(texts, self.wanted.whole_words)
        words = np.bincount(tokens.paragraph_ids[tokens.kinds != Kind.PUNCTUATION], minlength=len(texts)).tolist()
        tone, topic, near, _ = self.wanted
        english = [language == "en" for language in paragraph_languages(tokens)] if tone or topic or near else []
        felt = feelings(tokens, english) if tone else [NO_FEELING] * len(texts)
        self._checkpoint()
        tagged = tag_tokens(tokens, english=english) if (topic or near) and any(english) else None
        if tagged:
            self._on_tagged(tagged)
        phrases = phrases_of(tokens, english, tagged) if topic or near else [b""] * len(texts)
        return list(map(ParagraphFacts, words, felt, phrases))

    def digest(self, texts: Sequence[str], index: Index | None, own_path: str | None, phrase_count: int = 3) -> Digest:
        facts = self.facts(texts)
        phrases = [paragraph.phrases for paragraph in facts]
        self._checkpoint()
        best = rank_phrases(texts, phrases, phrase_count, index, varied=True) if self.wanted.topic else []
        self._checkpoint()
        terms, near = joined_records(phrases)[0]["term"], []
        if index and self.wanted.related and len(terms) >= FEWEST_TERMS:
            near = related(index, terms, own_path, RELATED_FILES, LEAST_COSINE, RELATED_TERMS)
        words, english = sum(it.words for it in facts), sum(it.words for it in facts if it.feeling.total)
        tone = overall_tone([it.feeling for it in facts]) if english >= LEAST_ENGLISH * words else None
        return Digest(words, tone, best, near)
