"""Proposes corrections for words that are not in the lexicon. Most such words are names and terms, and are right."""

from collections.abc import Sequence

import numpy as np

from lexling.arrays import Array, Bools, expand_ranges
from lexling.spelling.candidates import Candidates, compound_strengths, find_candidates
from lexling.spelling.confusions import NO_WORD
from lexling.spelling.context import Replacements
from lexling.spelling.derivation import NO_BASE, derivations
from lexling.spelling.lexicon import dialect_bit, without_clitic
from lexling.spelling.models import SpellingModels
from lexling.spelling.neighbours import LONGEST_WORD
from lexling.spelling.passage import Case, Passage
from lexling.spelling.proposals import Proposals, feature_rows
from lexling.text.language import language_model

SHORTEST_IN_CAPITALS = 5  # anything shorter is taken for an acronym


def _suspects(passage: Passage) -> Bools:
    """Accents mark a name or a loan: nobody adds one by a slip."""
    lengths = np.array([len(without_clitic(key)) * key.isascii() for key in passage.form_keys])
    shortest = np.where(passage.form_cases == Case.UPPER, SHORTEST_IN_CAPITALS, 2)
    suspects: Bools = passage.by_form((lengths >= shortest) & (lengths <= LONGEST_WORD)) & passage.unlisted
    return suspects & passage.checked


def _word_features(words: Sequence[str], models: SpellingModels) -> list[Array]:
    lexicon, lengths = models.lexicon, np.array([len(word) for word in words])
    entries, spelling_costs = lexicon.words.ids(words), language_model().spelling_costs(words)
    return [
        np.log(lengths),
        lengths <= 3,
        entries >= 0,
        np.where(entries >= 0, lexicon.frequencies[entries], NO_BASE),
        models.known_corrections.ids(words) >= 0,
        spelling_costs[:, 0] / lengths,
        np.minimum(spelling_costs[:, 0] - spelling_costs.min(axis=1), 15),
        np.array([not any(vowel in word for vowel in "aeiouy") for word in words]),
        compound_strengths(words, lexicon),
        *lexicon.sightings(words).T,
        *derivations(words, lexicon),
    ]


def _candidate_features(
    words: Sequence[str], texts: Sequence[str], found: Candidates, models: SpellingModels
) -> list[Array]:
    lexicon, first = models.lexicon, found.entries[:, 0]
    second = np.where(found.entries[:, 1] == NO_WORD, first, found.entries[:, 1])
    pairs = [(words[owner], text.lower()) for owner, text in zip(found.owners.tolist(), texts, strict=True)]
    shapes = [
        (a[0] == b[0], a[-1] == b[-1], a.startswith(b), a.endswith(b), b.startswith(a), len(b) - len(a))
        for a, b in pairs
    ]
    promise = lexicon.frequencies[first] - found.costs
    best = np.full(len(words), -np.inf)
    np.maximum.at(best, found.owners, np.where(first == second, promise, 3 * NO_BASE))
    return [
        found.costs,
        found.edits,
        found.alike,
        found.known,
        lexicon.frequencies[first],
        lexicon.frequencies[second],
        lexicon.lower_case[first] & lexicon.lower_case[second],
        lexicon.levels[first] == 0,
        lexicon.levels[first] > 50,
        best[found.owners],
        *np.array(shapes).T,
    ]


def propose_for_nonwords(passage: Passage) -> Proposals | None:
    suspects, models = np.flatnonzero(_suspects(passage)), passage.models
    if not len(suspects):
        return None
    numbers: dict[str, int] = {}
    keys = [passage.key(token) for token in suspects.tolist()]
    word_ids = np.array([numbers.setdefault(without_clitic(key), len(numbers)) for key in keys])
    words, lexicon = list(numbers), models.lexicon
    found = find_candidates(words, models, dialect_bit(passage.options.dialect))
    if not len(found.owners):
        return None
    texts = [" ".join(lexicon.words[entry] for entry in pair if entry != NO_WORD) for pair in found.entries.tolist()]
    owners, rows = expand_ranges(
        np.searchsorted(found.owners, word_ids), np.searchsorted(found.owners, word_ids, "right")
    )
    meant = np.where(found.entries == NO_WORD, NO_WORD, lexicon.ngram_ids[found.entries])
    columns = [
        *(column[word_ids[owners]] for column in _word_features(words, models)),
        *(column[rows] for column in _candidate_features(words, texts, found, models)),
        *Replacements(passage, suspects[owners], meant[rows]).features(),
    ]

    def replacement(row: int) -> str:
        return f"{texts[rows[row]]}{keys[owners[row]].removeprefix(words[word_ids[owners[row]]])}"

    return Proposals(suspects[owners], 1, feature_rows(columns), replacement, lambda _: "misspelling")
