"""The possible translations of a phrase, whatever its sentence, with the features that rate them."""

import math
from collections.abc import Iterable
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from lexling.arrays import Floats
from lexling.errors import ModelError
from lexling.models.store import Model
from lexling.text.words import fold
from lexling.translation.analogy import Analogies
from lexling.translation.compounds import Compounds
from lexling.translation.figures import invents_a_figure
from lexling.translation.installed import ENGLISH
from lexling.translation.keys import HYPHEN, is_word, unaccented
from lexling.translation.languages import Language, language
from lexling.translation.table import COUNT_FLOOR, LONGEST_PHRASE, Entry, Phrase, PhraseTable
from lexling.translation.words import LONGEST_WORD, Case, Tag

MOST_CANDIDATES = 12
WELL_KNOWN_USES = 60  # a word seen this often needs no guesses
GUESS_USES = 2.5  # what fully trusted guesses count for, against uses in the parallel text
LISTING_USES = 3.0  # and what the dictionary counts for
LONG_WORD = 11
REMEMBERED_PHRASES = 3_000
_PERSON, _NAMES = int(Tag.PERSON), int(Tag.PERSON | Tag.NAME)


class Feature(IntEnum):
    FORWARD = 0
    BACKWARD = auto()
    FORWARD_WORDS = auto()
    BACKWARD_WORDS = auto()
    RARITY = auto()
    UNSEEN = auto()  # from the dictionary or by analogy
    LIKENESS = auto()  # of the spellings
    COMPOUND = auto()
    PARTICLE = auto()  # of a verb, found at the end of its clause
    PHRASES = auto()
    WORDS = auto()
    LETTERS = auto()
    DROPS = auto()
    DROPPING = auto()
    INSERTIONS = auto()
    INSERTING = auto()
    KEPT = auto()
    KEPT_KNOWN = auto()
    KEPT_CAPITAL = auto()
    NEGATION = auto()  # gained or lost
    TOPIC = auto()
    OTHER_SENSE = auto()
    SMALL_MODEL_GAPS = auto()
    LARGE_MODEL_GAPS = auto()
    # These depend on the order of the phrases.
    SMALL_MODEL = auto()
    LARGE_MODEL = auto()
    JUMP = auto()
    DISTANCE = auto()


OWN_FEATURES = Feature.COMPOUND + 1  # those that a translation has in any sentence


class Candidates(NamedTuple):
    phrases: list[Phrase]
    features: Floats
    trust: float  # that one of them is right


_UNLISTED = Entry((), -30, -30, -30, -30, COUNT_FLOOR)
_NONE = Candidates([], np.zeros((0, OWN_FEATURES), np.float32), 0)


def _rated(phrase: Phrase, entries: list[Entry], compounds: list[Entry]) -> Candidates:
    spelling = unaccented("".join(phrase))
    rows: list[float] = []
    for number, entry in enumerate(every := entries + compounds):
        likeness = Indel.normalized_similarity(spelling, unaccented("".join(entry.words))) - 0.4
        rows += entry[1:-1]
        rows += (
            math.exp(-entry.uses / 2) if entry.uses > 0 else 1,
            entry.uses <= COUNT_FLOOR,
            likeness * len(spelling) / 4 if likeness > 0 else 0,
            number >= len(entries),
        )
    trust = sum([math.exp(entry.forward) for entry in every])
    if compounds:  # a long word seldom falls into known parts by chance
        trust = max(trust, min((len(phrase[0]) - 7) / 4, 2))
    return Candidates([entry.words for entry in every], np.array(rows, np.float32).reshape(-1, OWN_FEATURES), trust)


def _blend(entries: list[Entry], guesses: list[Entry], uses: float) -> list[Entry]:
    trust = sum(math.exp(guess.forward) for guess in guesses)
    total = uses + GUESS_USES * trust if entries else GUESS_USES
    discount = math.log(uses / total)
    blended = {e.words: Entry(e.words, e.forward + discount, *e[2:]) for e in entries}
    for guess in guesses:
        share = guess.forward + math.log(GUESS_USES / total)
        known = blended.get(guess.words, _UNLISTED)
        forward, backward = math.log(math.exp(known.forward) + math.exp(share)), max(known.backward, guess.backward)
        by_words = max(known.forward_words, share), max(known.backward_words, guess.backward)
        blended[guess.words] = Entry(guess.words, forward, backward, *by_words, known.uses)
    return sorted(blended.values(), key=lambda entry: -entry.forward)[:MOST_CANDIDATES]


class Glossary:
    """One direction's table, with its ways of guessing."""

    def __init__(self, source: Language, target: Language) -> None:
        self._source, self._target = source, target
        self.name = "into" if target.code == ENGLISH else "from"
        self.model: Model = (source if self.name == "into" else target).model
        if self.model.meta["english"] != language(ENGLISH).words.checksum():
            raise ModelError("the translation models were built from different English word lists; rebuild them all")
        self._table = PhraseTable(self.model.part("pairs"), source.words, target.words, self.name == "into")
        part = self.model.part(self.name)
        self._analogies = Analogies(part, self._table, source.words, target.words) if part.arrays else None
        self._compounds = Compounds(source, target, lru_cache(100)(self._word_entries))

    def candidates(self, phrase: Phrase) -> Candidates:
        return _remembered(self, phrase)

    def phrase_lengths(self, words: Phrase) -> Iterable[int]:
        """Of the phrases of several words that begin a row, those that may have candidates."""
        return self._table.lengths(words) if self._source.spaced else range(2, len(words) + 1)

    def usual(self, word: str) -> str:
        """The first word of the table's likeliest translation, with no guessing."""
        return next((entry.words[0] for entry in self._table.entries([word], 1)), "")

    def _word_entries(self, word: str) -> list[Entry]:
        entries = self._table.entries([word], MOST_CANDIDATES)
        uses = sum(math.exp(entry.uses) for entry in entries if entry.uses > COUNT_FLOOR)
        if self._analogies is None:
            return self._dictionary_words(word, entries)
        if uses >= WELL_KNOWN_USES or not is_word(word):
            return entries
        uses += LISTING_USES if self._source.words.tags(word) else LISTING_USES / 2
        return _blend(entries, self._analogies.guesses(word), uses)

    def _dictionary_words(self, word: str, entries: list[Entry]) -> list[Entry]:
        """For a target without sentences: whole words that a dictionary lists, for the word or else for its lemma."""
        lemmas = self._source.words.lemmas(word)
        more = [entry for lemma in lemmas[:1] for entry in self._table.entries([lemma], MOST_CANDIDATES)]
        more = [entry._replace(forward=entry.forward - 1) for entry in more]
        return [e for e in entries + more if len(e.words) == 1 and self._target.words.tags(e.words[0])] or entries

    def _cjk_entries(self, word: str) -> list[Entry]:
        """From the dictionary that segmentation ships, which has many more rare words than the table."""
        from lexling.cjk.dictionary import dictionary

        senses = [sense for entry in dictionary(self._source.code).entries(word) for sense in entry.senses]
        phrases = [tuple(fold(sense).removeprefix("to ").replace(HYPHEN, f" {HYPHEN} ").split()) for sense in senses]
        plain = [p for p in phrases if 0 < len(p) <= LONGEST_PHRASE and all(w.isalpha() or w == HYPHEN for w in p)]
        return [Entry(p, -1 - n / 2, -2.5, -1.5 - n / 2, -3, COUNT_FLOOR) for n, p in enumerate(plain[:4])]

    def _with_own_names(self, phrase: Phrase, entries: list[Entry]) -> list[Entry]:
        """Parallel texts turn Maria into Mary, which a translation must not."""
        source, target = self._source.words, self._target.words
        own = [word for word in phrase if source.tags(word) & _NAMES and source.case(word) == Case.TITLE]
        if not (self._source.spaced and self._target.spaced) or len(own) != 1:
            return entries
        is_given = source.tags(own[0]) & _PERSON
        if not is_given and (source.tags(own[0]) & ~_NAMES or self._target.code != ENGLISH):
            return entries

        def is_other_name(word: str) -> bool:
            """A place has tags of its own, and a surname often has none."""
            tags, is_short_form = target.tags(word), len(word) > 2 and unaccented(own[0])[:-1].startswith(word)
            is_name = tags & is_given or (not tags and self._target.code == ENGLISH and "'" not in word)
            return bool(is_name and target.case(word) == Case.TITLE) or bool(is_given and is_short_form)

        renamed: dict[Phrase, Entry] = {}
        for entry in entries:
            words = tuple(own[0] if is_other_name(word) else word for word in entry.words)
            renamed.setdefault(words, entry._replace(words=words))
        return list(renamed.values())

    def _candidates(self, phrase: Phrase) -> Candidates:
        compounds: list[Entry] = []
        if len(phrase) > 1:
            entries = self._table.entries(phrase, MOST_CANDIDATES)
            if not self._source.spaced and all(map(is_word, phrase)):  # the dictionary's words are often longer
                joined = "".join(phrase)
                entries += self._table.entries([joined], MOST_CANDIDATES // 2) or self._cjk_entries(joined)
        elif len(phrase[0]) > LONGEST_WORD:
            entries = []
        else:
            entries = self._word_entries(phrase[0])
            if not self._source.spaced and not self._source.words.id(phrase[0]):
                entries = self._cjk_entries(phrase[0]) or entries
            unlisted = len(phrase[0]) >= LONG_WORD and not self._source.words.id(phrase[0])
            doubtful = unlisted or sum(math.exp(entry.forward) for entry in entries) < 0.3
            if self._source.compounding and is_word(phrase[0]) and doubtful:
                compounds = self._compounds.entries(phrase[0])
        if self._source.spaced:  # Chinese and Japanese can ask without a mark
            marks = phrase.count("?"), phrase.count("!")
            entries = [entry for entry in entries if (entry.words.count("?"), entry.words.count("!")) == marks]
        else:
            entries = [entry for entry in entries if not invents_a_figure(phrase, entry.words)]
        return _rated(phrase, self._with_own_names(phrase, entries), compounds) if entries or compounds else _NONE


_remembered = lru_cache(REMEMBERED_PHRASES)(Glossary._candidates)  # one limit for all languages
