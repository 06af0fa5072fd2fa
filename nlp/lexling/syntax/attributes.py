"""What the labellers see of a word: its spelling, and what large texts and word lists say about it."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache

import numpy as np

from lexling.arrays import Array, Bools, Ints, bounds_of, following, indices, previous
from lexling.models.hashing import hash_words, word_spans
from lexling.models.store import Model, load_model
from lexling.models.table import HashTable
from lexling.text.tokens import Tokens
from lexling.text.words import PLACEHOLDER, fold, normalize

LONGEST_WORD = 60
USAGE_LEVELS, OFTEN_SMALL = 8, 4  # a profile's usage, modulo 8, rises from 1 as the word is more often capitalised
_ZEROS = str.maketrans("123456789\n", "000000000 ")
_LONG_RUN = re.compile(r"(.)\1\1+")
_CODE = re.compile(rf"{PLACEHOLDER}|\(\)$|^--?\w|^[\w.]*[^\W_](?:_|::)\w[^@/]*$")
_PREFIXED = re.compile(r"^[a-z]+-(?=[a-z]{3})")


class Case(IntEnum):
    NONE = 0
    LOWER = 1
    TITLE = 2
    UPPER = 3
    MIXED = 4


class Style(IntEnum):
    """How a sentence uses capitals, which says how much a capital means."""

    ORDINARY = 0
    LOWER = 1
    TITLE = 2
    UPPER = 3
    SHORT = 4


class Profiles:
    """A few bytes about each word of the corpus, in named columns; zeros for any other word."""

    def __init__(self, model: Model) -> None:
        self._table, self.columns = HashTable(model), model.part("columns").arrays

    def look_up(self, keys: Sequence[str]) -> dict[str, Array]:
        slots = self._table.find(hash_words([_PREFIXED.sub("", key) if "-" in key else key for key in keys]))
        return {name: column.take(slots) for name, column in self.columns.items()}


@cache
def english_profiles() -> Profiles:
    return Profiles(load_model("syntax/profiles"))


@lru_cache(1024)
def is_usually_capitalised(form: str) -> bool:
    """An unknown word counts as such."""
    return not 0 < english_profiles().look_up([word_key(form)])["usage"][0] % USAGE_LEVELS <= OFTEN_SMALL


def word_key(form: str) -> str:
    """The form in which a word is known: folded, with all digits alike and all plain code alike."""
    if form.isascii() and form.isalpha():
        return form[:LONGEST_WORD].lower()
    return PLACEHOLDER if _CODE.search(form[:LONGEST_WORD]) else fold(form[:LONGEST_WORD]).translate(_ZEROS)


def case_of(form: str) -> Case:
    if form.islower():
        return Case.LOWER
    if form.istitle():
        return Case.TITLE
    if form.isupper():
        return Case.UPPER
    return Case.NONE if form.lower() == form else Case.MIXED


def _shape(form: str, key: str) -> str:
    if key == PLACEHOLDER:
        return key
    if form.isalpha() and len(form) > 2 and form[1:].islower():
        return "Xxx" if form[0].isupper() else "xx"
    letters = form[:LONGEST_WORD] if form.isascii() else "".join(c for c in form[:LONGEST_WORD] if c.isalnum()) or key
    marks = ("X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in letters)
    return _LONG_RUN.sub(r"\1\1", "".join(marks))


def _form_attributes(forms: Sequence[str], profiles: Profiles) -> dict[str, Array]:
    forms = list(map(normalize, forms))
    keys = list(map(word_key, forms))
    (hasher, starts, ends), sizes = word_spans(keys), np.arange(1, 5)[:, None]
    prefixes = hasher.hash(starts, np.minimum(starts + sizes, ends))
    suffixes = hasher.hash(np.maximum(ends - sizes, starts), ends)
    return {
        "word": hasher.hash(starts, ends),
        "shape": hash_words(list(map(_shape, forms, keys))),
        "case": np.array(
            [Case.NONE if k == PLACEHOLDER else case_of(f) for f, k in zip(forms, keys, strict=True)], np.uint8
        ),
        "length": np.minimum(ends - starts, 6),
        **{f"prefix{size}": row for size, row in enumerate(prefixes, 1)},
        **{f"suffix{size}": row for size, row in enumerate(suffixes, 1)},
        **profiles.look_up(keys),
    }


def _styles(cases: Array, lengths: Array, bounds: Ints) -> Ints:
    def count(where: Array) -> Ints:
        return np.diff(bounds_of(where)[bounds])

    words, lower = count(cases != Case.NONE), count(cases == Case.LOWER)
    conditions = {
        Style.LOWER: lower == words,
        Style.UPPER: (count(cases == Case.UPPER) == words) & (words > 1),
        Style.SHORT: words < 3,
        Style.TITLE: (count((cases == Case.LOWER) & (lengths > 3)) == 0) & (2 * lower < words),
    }
    return np.repeat(np.select(list(conditions.values()), list(conditions), Style.ORDINARY), np.diff(bounds))


def _landmarks_around(landmarks: Array, bounds: Ints) -> tuple[Array, Array]:
    """The nearest landmark (a likely verb, conjunction or stop) before and after each word, within its sentence."""
    places, lengths = indices(landmarks), np.diff(bounds)
    padded, sorts = np.concatenate(([-1], places, [len(landmarks)])), np.concatenate(([0], landmarks[places], [0]))
    passed = bounds_of(landmarks > 0)
    before, after = passed[:-1], passed[1:] + 1
    return (
        sorts[before] * (padded[before] >= np.repeat(bounds[:-1], lengths)),
        sorts[after] * (padded[after] < np.repeat(bounds[1:], lengths)),
    )


def _capitals_of_style(attributes: dict[str, Array], opens_paragraph: Bools) -> Bools:
    """In title case, the words that are usually written small, or often so and not beside a name."""
    level, titled = attributes["usage"] % USAGE_LEVELS, attributes["case"] == Case.TITLE
    is_name = titled & (level > OFTEN_SMALL)
    beside_name = (previous(is_name) & ~opens_paragraph) | following(is_name & ~opens_paragraph)
    most = np.where(beside_name, OFTEN_SMALL - 1, OFTEN_SMALL)
    styled: Bools = titled & (level > 0) & (level <= most) & np.isin(attributes["style"], (Style.TITLE, Style.SHORT))
    return styled


def word_attributes(
    tokens: Tokens, bounds: Ints, profiles: Profiles, headings: Sequence[bool] = ()
) -> dict[str, Array]:
    """The attributes of each word of the sentences `bounds[n]:bounds[n + 1]`. `headings` marks paragraphs."""
    attributes = {name: row[tokens.form_ids] for name, row in _form_attributes(tokens.forms, profiles).items()}
    cases = attributes["case"]
    words_before = bounds_of(tokens.is_word)
    opens = words_before[:-1] == np.repeat(words_before[bounds[:-1]], np.diff(bounds))
    attributes["style"] = _styles(cases, attributes["length"], bounds)
    if any(headings):
        styled = _capitals_of_style(attributes, tokens.opens_paragraph) & np.array(headings)[tokens.paragraph_ids]
        cases[styled], attributes["shape"][styled] = Case.LOWER, hash_words(["xx"])
        attributes["style"] = _styles(cases, attributes["length"], bounds)
    attributes["capital"] = 2 * cases + opens  # a capital means less on a sentence's first word
    attributes["glue"] = 2 * tokens.glued + following(tokens.glued)
    attributes["behind"], attributes["ahead"] = _landmarks_around(attributes["landmark"], bounds)
    return attributes
