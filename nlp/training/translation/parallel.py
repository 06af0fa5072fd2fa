"""Parallel text, as the tables see it."""

import tomllib
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexling.arrays import Bools, Floats, Ints, bounds_of, expand_ranges
from lexling.lm.ngrams import BOUNDARY, RESERVED
from lexling.text.tokens import Tokens, has_cjk, tokenize
from lexling.text.words import NUMBER_KEY, fold, kind_of, normalize
from lexling.translation.keys import DASH, HYPHEN, INVERTED_MARKS, QUESTION, is_word, key_of, split_elision
from lexling.translation.words import Case
from training.corpus import Corpus
from training.sources import read_lines

SETTINGS = tomllib.loads(Path(__file__).with_name("languages.toml").read_text(encoding="utf-8"))
LEAST_ELIDED = 12  # different words that follow a prefix such as l'
LONGEST_MINOR_SENTENCE = 140  # characters, in a corpus of low weight


@dataclass(frozen=True)
class Side:
    """Sentence `s` is `keys[i]` for `i` in `ids[bounds[s]:bounds[s + 1]]`."""

    keys: list[str]
    ids: Ints
    bounds: Ints
    cases: dict[str, Case]
    habits: dict[str, list[str]]  # see `writing_habits`
    spaced: bool  # whether spaces separate the words

    def counts(self) -> dict[str, int]:
        return dict(zip(self.keys, np.bincount(self.ids, minlength=len(self.keys)).tolist(), strict=True))

    def corpus(self, chosen: Bools) -> Corpus:
        """Some of the sentences, for a language model."""
        starts, ends = self.bounds[:-1][chosen], self.bounds[1:][chosen]
        stream = np.insert(self.ids[expand_ranges(starts, ends)[1]] + len(RESERVED), bounds_of(ends - starts), BOUNDARY)
        forms = ["0" if key == NUMBER_KEY else key for key in self.keys]
        return Corpus([*RESERVED, *forms], stream, ["text"], np.array([0, len(stream)]))


def read_pairs(path: Path) -> list[tuple[str, str]]:
    return [(foreign, english) for foreign, english in (line.split("\t") for line in read_lines(path))]


def read_parallel(folder: Path, language: str) -> tuple[list[str], list[str], Floats]:
    """The foreign sentences, the English ones, and each pair's weight."""
    weights: dict[tuple[str, str], float] = {}
    for path in sorted(folder.glob(f"train/*.{language}-en.tsv.xz")):
        weight = SETTINGS["weights"].get(path.name.split(".")[0], 1)
        pairs = (pair for pair in read_pairs(path) if weight > 0.5 or len(pair[1]) <= LONGEST_MINOR_SENTENCE)
        weights |= {pair: weight for pair in pairs if pair[0].strip() and pair[1].strip()}
    return [pair[0] for pair in weights], [pair[1] for pair in weights], np.array(list(weights.values()))


def usual_cases(forms: Sequence[str], ids: Ints, inside: Bools) -> dict[str, Case]:
    """How each word is most often written where it does not open a sentence."""
    best: dict[str, tuple[int, str]] = {}
    for form, count in zip(forms, np.bincount(ids[inside], minlength=len(forms)).tolist(), strict=True):
        if count and count > best.get(key := fold(form), (0, ""))[0]:
            best[key] = (count, form)
    return {key: written_case(form) for key, (_, form) in best.items()}


def written_case(form: str) -> Case:
    return Case.UPPER if len(form) > 1 and form.isupper() else Case.TITLE if form[:1].isupper() else Case.LOWER


def writing_habits(tokens: Tokens, elide: bool) -> dict[str, list[str]]:
    """The prefixes that join the next word, the marks that follow a space, and the marks that open a sentence."""
    pieces = (split_elision(form) for form in set(tokens.form_keys))
    prefixes = Counter(piece[0] for piece in pieces if len(piece) > 1 and elide)
    counts = np.bincount(tokens.form_ids)
    spaced = np.bincount(tokens.form_ids, ~tokens.glued) > counts / 2
    uses = dict(zip(tokens.forms, counts.tolist(), strict=True))
    return {
        "elisions": sorted(prefix for prefix, count in prefixes.items() if count >= LEAST_ELIDED),
        "spaced": [mark for mark in "?!:;%" if mark in uses and spaced[tokens.forms.index(mark)]],
        "inverted": [mark for mark, opener in INVERTED_MARKS.items() if uses.get(opener, 0) > uses.get(mark, 0) / 2],
    }


def _split_forms(tokens: Tokens, elisions: Collection[str]) -> tuple[list[str], Ints, Ints]:
    """Distinct pieces, the text as their ids, and the token that each piece came from."""
    numbers = {DASH: 0, QUESTION: 1}
    rows = [
        [] if form in INVERTED_MARKS.values() else [numbers.setdefault(normalize(p), len(numbers)) for p in pieces]
        for form in tokens.forms
        for pieces in [split_elision(form, elisions)]
    ]
    bounds = bounds_of(np.array([len(row) for row in rows]))
    owners, places = expand_ranges(bounds[tokens.form_ids], bounds[tokens.form_ids + 1])
    ids = np.array([number for row in rows for number in row], np.int32)[places]
    joins = tokens.glued & np.roll(tokens.glued, -1)
    ids[(ids == numbers.get(HYPHEN)) & ~joins[owners]] = numbers[DASH]
    return list(numbers), ids, owners


def read_side(sentences: Sequence[str], language: str) -> Side:
    tokens = tokenize(sentences, language=language if has_cjk("".join(sentences[:50])) else None)
    habits = writing_habits(tokens, elide=language != "en")  # the English n-gram model has `don't` whole
    forms, form_ids, owners = _split_forms(tokens, habits["elisions"])
    numbers: dict[str, int] = {}
    key_ids = np.array(
        [numbers.setdefault(key_of(form, kind_of(form), language), len(numbers)) for form in forms], np.int32
    )
    ids, bounds = key_ids[form_ids], np.searchsorted(owners, tokens.bounds)
    after_word = np.roll(np.array([is_word(form) for form in forms])[form_ids], 1) & ~tokens.opens_paragraph[owners]
    cased = ~np.array([text[:1].islower() for text in sentences])  # one corpus is all in lower case
    after_word &= cased[tokens.paragraph_ids[owners]]
    asks = (ids[bounds[1:] - 1] == numbers.get("?")) & (np.diff(bounds) > 0)
    ids = np.insert(ids, bounds[:-1][asks], numbers[QUESTION])
    cases, spaced = usual_cases(forms, form_ids, after_word), bool(tokens.glued.mean() < 0.5)
    return Side(list(numbers), ids, bounds + bounds_of(asks), cases, habits, spaced)
