"""A batch of paragraphs, with the facts about each token that every detector needs."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from functools import cache, cached_property

import numpy as np

from lexling.arrays import Array, Bools, Floats, Hashes, Ints, previous
from lexling.lm.cloze import WINDOW, cloze_ids, ending_ids
from lexling.lm.ngrams import BOUNDARY, UNKNOWN, padded
from lexling.models.hashing import combine, hash_words, word_spans
from lexling.spelling.findings import SpellingOptions
from lexling.spelling.lexicon import in_dictionary
from lexling.spelling.models import SpellingModels
from lexling.text.language import FOREIGN_MARGIN, foreignness, language_penalties
from lexling.text.sentences import sentence_starts
from lexling.text.tokens import Tokens, rough_pieces
from lexling.text.words import Kind, is_latin

MARGIN = int(np.abs(WINDOW).max()) + 1
_OPENERS = "([\"':*•-—"
_CAPITAL_TRAIT = 7


class Case(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2
    MIXED = 3


def case_of(word: str) -> Case:
    if word.islower():
        return Case.LOWER
    if len(word) == 1 or word[1:].islower() or word.startswith(("I'", "I’")):
        return Case.TITLE
    return Case.UPPER if word.isupper() else Case.MIXED


@cache
def _sorted_hashes(keys: frozenset[str]) -> Hashes:
    return np.sort(hash_words(list(keys)))


class Passage:
    """Arrays are by token, unless their name starts with `form_`."""

    def __init__(self, texts: Sequence[str], models: SpellingModels, options: SpellingOptions) -> None:
        self.models, self.options = models, options
        # Chinese and Japanese are not checked, so they need not be cut into words.
        self.tokens = tokens = Tokens(texts, list(map(rough_pieces, texts)))
        self.form_keys = keys = tokens.form_keys
        self.hasher, self.form_starts, self.form_ends = word_spans(keys)
        self.form_lengths = self.form_ends - self.form_starts
        self.form_hashes = self.hasher.hash(self.form_starts, self.form_ends)
        self.form_ngram_ids = models.ngrams.vocabulary.ids_of_hashes(self.form_hashes, UNKNOWN)
        self.form_entries = models.lexicon.ids(keys)
        self.form_cases: Ints = np.fromiter(map(case_of, tokens.forms), np.uint8, len(keys))
        self.ngram_ids, self.cases = self.form_ngram_ids[tokens.form_ids], self.form_cases[tokens.form_ids]
        self.stream, self.places = padded(self.ngram_ids, tokens, MARGIN)
        self.sentence_starts = sentence_starts(tokens)

    def by_form(self, facts: Sequence[bool] | Array) -> Bools:
        return np.asarray(facts, bool)[self.tokens.form_ids]

    def key(self, token: int) -> str:
        return self.form_keys[int(self.tokens.form_ids[token])]

    def beside(self, facts: Array, tokens: Array, step: int) -> Array:
        """A fact about the tokens one step before or after; zero past the paragraph's edge."""
        within: Array = facts.take(tokens + step, mode="clip") * (self.stream[self.places[tokens] + step] != BOUNDARY)
        return within

    @cached_property
    def form_in_dictionary(self) -> Bools:
        if not self.options.words:
            return np.zeros(len(self.form_keys), bool)
        return np.array([in_dictionary(key, self.options) for key in self.form_keys], bool)

    @cached_property
    def form_is_word(self) -> Bools:
        """Words in Latin letters, as opposed to identifiers in mixed case, abbreviations and other scripts."""
        plain = np.array([is_latin(key) and key[-1:] != "." for key in self.form_keys], bool)
        words: Bools = (self.tokens.form_kinds == Kind.WORD) & (self.form_cases != Case.MIXED) & plain
        return words

    @cached_property
    def form_is_unlisted(self) -> Bools:
        """Words that no list holds, or only with capitals that they lack here."""
        entries = self.form_entries
        listed = (entries >= 0) & (self.models.lexicon.lower_case[entries] | (self.form_cases != Case.LOWER))
        unlisted: Bools = self.form_is_word & ~listed & ~self.form_in_dictionary
        return unlisted

    @cached_property
    def unlisted(self) -> Bools:
        return self.by_form(self.form_is_unlisted)

    @cached_property
    def sentence_ids(self) -> Ints:
        return np.cumsum(self.sentence_starts) - 1

    @cached_property
    def _sentence_penalties(self) -> Floats:
        return language_penalties(self.tokens, np.flatnonzero(self.sentence_starts))

    @cached_property
    def foreignness(self) -> Floats:
        """The evidence that the token's sentence is not English. Its paragraph settles a doubtful case."""
        penalties, opens = self._sentence_penalties, self.tokens.opens_paragraph[self.sentence_starts]
        own, whole = foreignness(penalties), foreignness(np.add.reduceat(penalties, np.flatnonzero(opens)))
        others = np.clip(whole[np.cumsum(opens) - 1] - own, -FOREIGN_MARGIN, 1.5 * FOREIGN_MARGIN)
        margins: Floats = (own + others)[self.sentence_ids]
        return margins

    @cached_property
    def checked(self) -> Bools:
        """The words that are meant as English."""
        words: Bools = self.by_form(self.form_is_word) & (self.foreignness <= FOREIGN_MARGIN)
        return words

    @cached_property
    def word_pairs(self) -> Ints:
        """The first tokens of neighbouring words."""
        return np.flatnonzero(self.checked[:-1] & self.checked[1:] & ~self.tokens.opens_paragraph[1:])

    @cached_property
    def expects_capital(self) -> Bools:
        openers = self.marks(*_OPENERS)
        expected: Bools = self.sentence_starts | previous(openers & (self.sentence_starts | self.marks(":")))
        return expected

    @cached_property
    def is_name(self) -> Bools:
        """Capitals where the sentence does not ask for them."""
        names: Bools = (self.cases != Case.LOWER) & ~self.expects_capital
        return names

    def form_marks(self, keys: Collection[str]) -> Bools:
        wanted = _sorted_hashes(frozenset(keys))
        found: Bools = wanted.take(wanted.searchsorted(self.form_hashes), mode="clip") == self.form_hashes
        return found

    def marks(self, *keys: str) -> Bools:
        """Whether each token, folded, is one of these."""
        return self.by_form(self.form_marks(keys))

    @cached_property
    def _form_traits(self) -> Floats:
        kinds, ids = self.tokens.form_kinds, self.form_ngram_ids
        traits = [
            *(kinds == kind for kind in (Kind.CODE, Kind.NUMBER, Kind.PUNCTUATION, Kind.CJK)),
            *map(self.form_marks, ("-", "/=<>{}|", "\"'")),
            self.form_is_word & (self.form_cases != Case.LOWER),
            self.form_is_unlisted,
            self.models.ngrams.frequencies[ids] * (ids != UNKNOWN),
        ]
        return np.array(traits, np.float32)

    def traits_beside(self, tokens: Array, step: int) -> Floats:
        """What sort of token stands one step before or after each, a row for each trait."""
        others = (tokens + step) % len(self.tokens)
        traits = self._form_traits[:, self.tokens.form_ids[others]]
        traits[_CAPITAL_TRAIT] *= ~self.expects_capital[others]
        traits *= self.stream[self.places[tokens] + step] != BOUNDARY
        return traits

    @cached_property
    def paragraph_words(self) -> Hashes:
        """A key for each token's paragraph and word, sorted."""
        return np.sort(combine(self.tokens.paragraph_ids, self.ngram_ids))

    @cached_property
    def cloze_stream(self) -> Ints:
        ids = cloze_ids(self.form_ngram_ids, ending_ids(self.form_keys))
        return padded(ids[self.tokens.form_ids], self.tokens, MARGIN)[0]

    @cached_property
    def ngram_scores(self) -> tuple[Floats, Ints]:
        """The score and the matched length at each place of `stream`; zero in the margins."""
        tokens, order = self.tokens, self.models.ngrams.order
        closing = self.places[tokens.bounds[1:][np.diff(tokens.bounds) > 0] - 1] + 1
        places = np.concatenate([self.places, closing])
        scores, lengths = np.zeros(len(self.stream), np.float32), np.zeros(len(self.stream), np.int8)
        scores[places], lengths[places] = self.models.ngrams.score(
            self.stream[places[:, None] + np.arange(1 - order, 1)]
        )
        return scores, lengths
