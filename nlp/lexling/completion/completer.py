"""Predictive text: a short list of words for the cursor, and a continuation when one is likely."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lexling.completion.casing import spell, usually_capital, with_apostrophes
from lexling.completion.english import english_offers
from lexling.completion.evidence import Context
from lexling.completion.foreign import rank_own_words
from lexling.completion.memory import History, Memory
from lexling.completion.passages import Passage, WordTable
from lexling.completion.places import Place
from lexling.completion.recall import WorkspaceWords
from lexling.completion.recurrent import Reader
from lexling.completion.vetting import Vetting
from lexling.spelling.findings import SpellingOptions
from lexling.text.language import paragraph_languages
from lexling.text.tokens import has_cjk, tokenize
from lexling.text.words import fold, is_latin, normalize

MOST_OFFERS = 6
CONFIDENT, MOST_WORDS = 0.7, 6
LEAST_GHOST = 3  # characters; fewer would only flicker
CJK_PIECES = 3
TOO_SHORT, LANGUAGE_SAMPLE, APOSTROPHE_SAMPLE = 60, 300, 5000  # characters


class Completion(NamedTuple):
    """`text` replaces the source from `start` to the cursor."""

    text: str
    start: int
    probability: float


@dataclass(frozen=True)
class Surroundings:
    """What lies beyond the document."""

    options: SpellingOptions = field(default_factory=SpellingOptions)
    passages: Sequence[Passage] = ()  # other documents and the dictionary, nearest first
    workspace: WorkspaceWords | None = None


class Completer:
    """One for each document. Those that share a table can be each other's surroundings."""

    def __init__(self, table: WordTable) -> None:
        self.memory = Memory(table)
        self._reader = Reader()
        self._last: tuple[object, History, Context | None] | None = None
        self._vetting = Vetting(SpellingOptions())

    def complete(self, place: Place, around: Surroundings, count: int = MOST_OFFERS) -> list[Completion]:
        """Best first. A word that is already typed in full is not offered."""
        if has_cjk(place.typed):
            return self._complete_unspaced(place, around, count)
        history, context = self._prepare(place, around)
        if context and is_latin(normalize(place.typed)):
            offers = self._english(context, place, around.options, count + 1)
        else:
            offers = _own_words(history, place, count + 1)
        return [offer for offer in offers if normalize(offer.text) != normalize(place.typed)][:count]

    def continue_text(self, place: Place, around: Surroundings) -> Completion | None:
        """The rest of this word and the words after it, for as long as all are likely to be right together."""
        history, context = self._prepare(place, around)
        if not context or not is_latin(normalize(place.typed)):
            return None
        step, words, chance = place, list[str](), 1.0
        while len(words) < MOST_WORDS:
            context = Context(history, self._reader) if words else context
            reach = chance * (context.word_chance() if words else 1)
            offers = self._english(context, step, around.options, 1) if reach >= CONFIDENT else []
            if not offers or reach * offers[0].probability < CONFIDENT or not offers[0].text.startswith(step.typed):
                break
            words.append(offers[0].text)
            chance, step = reach * offers[0].probability, replace(place, typed="")
            table = history.table
            history = history.extended(Passage(table.numbers([fold(words[-1])]), table.cases([normalize(words[-1])])))
        text = " ".join(words)
        return Completion(text, place.start, chance) if len(text) - len(place.typed) >= LEAST_GHOST else None

    def _prepare(self, place: Place, around: Surroundings) -> tuple[History, Context | None]:
        """The history at a word's start, and its context if the text is English. They last while the word is typed."""
        outer = self.memory.around(place.prose, place.block, place.paragraph, around.passages)
        key = (outer, around.workspace, place.before, place.after)
        if not self._last or self._last[0] != key:
            before, after = self.memory.encode([place.before, place.after])
            history = replace(outer, workspace=around.workspace).extended(before, after)
            self._last = key, history, Context(history, self._reader) if _is_english(place) else None
        return self._last[1:]

    def _english(self, context: Context, place: Place, options: SpellingOptions, count: int) -> list[Completion]:
        if options != self._vetting.options:
            self._vetting = Vetting(options)
        offers = english_offers(context, normalize(place.typed), self._vetting, count)
        return [_offer(text, place, chance) for text, chance in offers]

    def _complete_unspaced(self, place: Place, around: Surroundings, count: int) -> list[Completion]:
        """A half-typed word may have been cut in pieces, so each of the last few may be its start; or it is whole."""
        tokens = tokenize([place.typed], self.memory.whole_words)
        for cut in [*tokens.starts[-CJK_PIECES:].tolist(), len(place.typed)]:
            before, typed = place.before + place.typed[:cut], place.typed[cut:]
            part = replace(place, start=place.start + cut, before=before, typed=typed)
            offers = _own_words(self._prepare(part, around)[0], part, count + 1)
            if longer := [offer for offer in offers if len(offer.text) > len(normalize(typed))]:
                return longer[:count]
        return []


def _offer(text: str, place: Place, chance: float) -> Completion:
    end = place.start + len(place.typed)
    return Completion(
        with_apostrophes(text, place.prose.source[max(end - APOSTROPHE_SAMPLE, 0) : end]), place.start, chance
    )


def _own_words(history: History, place: Place, count: int) -> list[Completion]:
    words, chances, _ = rank_own_words(history, place.typed).best(count).tolists()
    opens = history.opens_sentence()
    capitals = [0.9 if opens else float(usually_capital(history, word)) for word in words]
    texts = [
        spell(history, word, capital, place.typed, opens)[0] for word, capital in zip(words, capitals, strict=True)
    ]
    return [_offer(text, place, chance) for text, chance in zip(texts, chances, strict=True)]


def _is_english(place: Place) -> bool:
    """By the paragraph and, while that is too short to tell, by the text before it."""
    text = f"{place.before[-LANGUAGE_SAMPLE:]} {place.after[:LANGUAGE_SAMPLE]}"
    if len(text) < TOO_SHORT:
        blocks = place.prose.blocks[max(place.block - 2, 0) : place.block]
        text += " ".join(paragraph.text[:LANGUAGE_SAMPLE] for block in blocks for paragraph in block.paragraphs[-2:])
    return paragraph_languages(tokenize([text])) == ["en"]
