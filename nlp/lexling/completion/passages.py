"""The writer's text as arrays of numbers, under one numbering that extends the n-gram model's with their own words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
import regex

from lexling.arrays import Array, Bools, Ints, indices
from lexling.completion.prefixes import initials
from lexling.lm.ngrams import BOUNDARY, UNKNOWN, english_ngrams
from lexling.text.sentences import sentence_starts
from lexling.text.tokens import Tokens
from lexling.text.words import PLACEHOLDER, Kind, fold, normalize

# Cases. Any higher number names a spelling with capitals of its own.
LOWER = 0
OPENING = 1  # a capital that its place explains: at the start of a sentence, or in a title

LONGEST_WORD = 40
ENGLISH_WIDTH, OWN_WIDTH = 16, 40  # bytes of a word's start that can be searched
TITLE_SHARE = 0.7
# Beside words, names such as IPv6, Node.js and max_size.
_TERM = regex.compile(r"\p{L}[\p{L}\p{M}\p{N}_']*+(?:\.\p{L}++)?|(?:\p{L}\.){2,}+")
_DIGEST = regex.compile(r"(?:\D*+\d){5}")


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    """Tokens as word numbers and cases. BOUNDARY stands before each paragraph."""

    words: Ints
    cases: Ints

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> "Passage":
        return Passage(self.words[part], self.cases[part])

    def packed(self) -> bytes:
        """Far smaller to keep than two arrays, and quicker to join."""
        return np.array([self.words, self.cases], np.int32).tobytes("F")


EMPTY = Passage(np.zeros(0, np.int32), np.zeros(0, np.int32))


def join(passages: Iterable[Passage]) -> Passage:
    parts = [EMPTY, *passages]
    return Passage(np.concatenate([p.words for p in parts]), np.concatenate([p.cases for p in parts]))


def unpack(parts: Iterable[bytes]) -> Passage:
    """Packed passages, joined."""
    return Passage(*np.frombuffer(b"".join(parts), np.int32).reshape(-1, 2).T.copy())


def is_term(text: str) -> bool:
    """Whether a normalised token is something to offer."""
    return len(text) <= LONGEST_WORD and (text.isalpha() or bool(_TERM.fullmatch(text) and not _DIGEST.match(text)))


@cache
def _english_words() -> tuple[Array, Bools]:
    vocabulary = english_ngrams().vocabulary
    blocks = map(vocabulary.take, np.array_split(np.arange(len(vocabulary)), 16))
    letters, terms = zip(
        *((initials(words, ENGLISH_WIDTH), np.fromiter(map(is_term, words), bool)) for words in blocks), strict=True
    )
    return np.concatenate(letters, axis=1), np.concatenate(terms)


class WordTable:
    """Numbers folded words and capitalised spellings. It only grows, so a number stays valid."""

    def __init__(self) -> None:
        self._vocabulary = english_ngrams().vocabulary
        self._placeholder = int(self._vocabulary.ids([PLACEHOLDER])[0])
        self._own_numbers: dict[str, int] = {}
        self._own_words: list[str] = []
        self._spelling_numbers: dict[str, int] = {}
        self.spellings = ["", ""]  # by case
        self._english_letters, self.offerable = _english_words()
        self._own_letters = initials([], OWN_WIDTH)
        self.model_ids: Ints = np.arange(len(self._vocabulary), dtype=np.int32)  # what the language models see

    def word(self, number: int) -> str:
        own = number - len(self._vocabulary)
        return self._own_words[own] if own >= 0 else self._vocabulary[number]

    def find(self, search: Callable[[Array, str], Ints], prefix: str) -> Ints:
        """In order, the words that a search of `prefixes` finds and that can be offered."""
        own = search(self._own_letters, prefix) + len(self._vocabulary)
        words = np.append(search(self._english_letters, prefix), own)
        found: Ints = words[self.offerable[words]]
        return found

    def _add(self, words: list[str]) -> None:
        self._own_numbers.update((word, len(self.model_ids) + n) for n, word in enumerate(words))
        self._own_words += words
        seen_as = [UNKNOWN if word.replace("'", "").isalpha() else self._placeholder for word in words]
        self.model_ids = np.append(self.model_ids, np.array(seen_as, np.int32))
        self.offerable = np.append(self.offerable, np.ones(len(words), bool))
        self._own_letters = np.concatenate([self._own_letters, initials(words, OWN_WIDTH)], axis=1)

    def numbers(self, terms: Sequence[str]) -> Ints:
        """The number of each folded term."""
        numbers = self._vocabulary.ids(terms)
        missing = indices(numbers < 0)
        own = [terms[place] for place in missing.tolist()]
        if new := [word for word in dict.fromkeys(own) if word not in self._own_numbers]:
            self._add(new)
        numbers[missing] = [self._own_numbers[word] for word in own]
        return numbers

    def cases(self, spellings: Sequence[str]) -> Ints:
        for spelling in spellings:
            if spelling != spelling.lower() and spelling not in self._spelling_numbers:
                self._spelling_numbers[spelling] = len(self.spellings)
                self.spellings.append(spelling)
        return np.array([self._spelling_numbers.get(spelling, LOWER) for spelling in spellings], np.int32)

    def encode(self, tokens: Tokens) -> list[Passage]:
        """One passage a paragraph."""
        forms = list(map(normalize, tokens.forms))
        terms = [number for number, form in enumerate(forms) if is_term(form)]
        words, cases = self._vocabulary.ids(tokens.form_keys, UNKNOWN), np.zeros(len(forms), np.int32)
        words[terms] = self.numbers([fold(forms[number]) for number in terms])
        cases[terms] = self.cases([forms[number] for number in terms])
        words, cases = words[tokens.form_ids], cases[tokens.form_ids]
        plain_capital = np.array([form[:1].isupper() and form[1:].islower() for form in forms], bool)[tokens.form_ids]
        cases[plain_capital & (sentence_starts(tokens) | _in_title(tokens, cases))] = OPENING
        starts = tokens.bounds[:-1]
        whole = Passage(np.insert(words, starts, BOUNDARY), np.insert(cases, starts, LOWER))
        return [whole[start:end] for start, end in pairwise(tokens.bounds + np.arange(len(tokens.bounds)))]

    def encode_terms(self, words: Sequence[str]) -> Passage:
        """A dictionary's entries: each in the case that it has, and none following another."""
        terms = [term for term in map(normalize, words) if is_term(term)]
        gaps = np.arange(len(terms))
        numbers, cases = self.numbers(list(map(fold, terms))), self.cases(terms)
        return Passage(np.insert(numbers, gaps, UNKNOWN), np.insert(cases, gaps, LOWER))


def _in_title(tokens: Tokens, cases: Ints) -> Bools:
    words = np.bincount(tokens.paragraph_ids, tokens.kinds == Kind.WORD)
    titles: Bools = np.bincount(tokens.paragraph_ids, cases != LOWER) >= TITLE_SHARE * words
    return titles[tokens.paragraph_ids]
