"""Proposes corrections for words that are not in the lexicon. Most such words are names and terms, and are right."""

from collections.abc import Sequence

import numpy as np

from lexling.arrays import Array, Bools, Floats, Ints, expand_ranges
from lexling.spelling.candidates import Candidates, find_candidates
from lexling.spelling.confusions import NO_WORD
from lexling.spelling.context import Replacements
from lexling.spelling.derivation import NO_BASE
from lexling.spelling.lexicon import FUNCTION_WORD, without_clitic
from lexling.spelling.models import SpellingModels
from lexling.spelling.neighbours import LONGEST_WORD
from lexling.spelling.passage import Case, Passage
from lexling.spelling.proposals import Proposals, feature_rows
from lexling.spelling.unlisted import UnlistedWords

SHORTEST_IN_CAPITALS = 5  # anything shorter is taken for an acronym
LONG_WORD, LONGEST_COINAGE = 7, 13
LEAST_SAFE_GAIN = -4.5  # a correction that fits much worse than any unknown word may be replacing a term
KNOWN_BONUS, CAPITAL_PENALTY, COMPOUND_PENALTY, DERIVED_PENALTY = 3.0, 1.2, 2.0, 1.8  # log odds


def _suspects(passage: Passage) -> Bools:
    """Accents mark a name or a loan: nobody adds one by a slip."""
    forms = passage.form_is_unlisted.copy()
    for form in np.flatnonzero(forms).tolist():
        word = without_clitic(passage.form_keys[form])
        shortest = SHORTEST_IN_CAPITALS if passage.form_cases[form] == Case.UPPER else 2
        forms[form] = word.isascii() and shortest <= len(word) <= LONGEST_WORD
    suspects: Bools = passage.by_form(forms) & passage.checked
    return suspects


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
        np.log1p(np.bincount(found.owners, found.edits == 1, len(words)))[found.owners],
        found.costs / np.array([len(word) for word in words])[found.owners],
        *np.array(shapes).T,
    ]


def _bonuses(replacements: Replacements, facts: UnlistedWords, found: Candidates, rows: Ints) -> Floats:
    """What the training text cannot show: people have checked the published misspellings, and a warning on
    somebody's name or on a coinage ("wordlist", "rewordings") annoys more than most."""
    passage, tokens, entries = replacements.passage, replacements.tokens, found.entries[rows]
    capital, is_name = passage.cases[tokens] != Case.LOWER, passage.is_name[tokens]
    known = (facts.known_misspelling & (facts.lengths > 3))[found.owners[rows]]
    is_compound = (entries[:, 1] != NO_WORD) & (passage.models.lexicon.frequencies[entries].max(axis=1) < FUNCTION_WORD)
    is_compound &= facts.lengths[found.owners[rows]] <= LONGEST_COINAGE
    doubts = CAPITAL_PENALTY * (capital.astype(np.float32) + is_name) + COMPOUND_PENALTY * is_compound
    doubts += DERIVED_PENALTY * facts.regular[found.owners[rows]]
    bonuses: Floats = np.where(known, KNOWN_BONUS * ~is_name, -doubts)
    return bonuses


def _are_safe(replacements: Replacements, facts: UnlistedWords, found: Candidates, rows: Ints) -> Bools:
    """Corrections that cannot be turning a name or a term into a common word.

    They are the published correction of a known misspelling, or one edit from a long lower-case word that nothing
    accounts for. A word in quotes may be cited, and one tied to other marks may be part of a name.
    """
    passage, tokens, owners = replacements.passage, replacements.tokens, found.owners[rows]
    marks = passage.marks(*"\"'/=<>")
    cited = passage.beside(marks, tokens, -1) & passage.tokens.glued[tokens] | passage.beside(marks, tokens, 1)
    hyphenated = passage.beside(passage.marks("-"), tokens, -1) | passage.beside(passage.marks("-"), tokens, 1)
    lower, lengths = passage.cases[tokens] == Case.LOWER, facts.lengths[owners]
    fits = replacements.ngram_gains > LEAST_SAFE_GAIN
    plainly_written = lower | ((passage.cases[tokens] == Case.TITLE) & passage.expects_capital[tokens])
    entries, lexicon = found.entries[rows], passage.models.lexicon
    pairs = zip(owners.tolist(), lexicon.words.take(entries[:, 0]), strict=True)
    adds_ending = np.array([facts.words[owner].startswith(right) for owner, right in pairs])
    is_plural = adds_ending & np.array([word.endswith("s") for word in facts.words])[owners]
    published = (
        found.known[rows] & ~is_plural & np.where(lengths >= LONG_WORD, plainly_written, lower & fits & (lengths > 3))
    )
    one_edit = (found.edits[rows] == 1) & (entries[:, 1] == NO_WORD) & ~adds_ending
    slip = one_edit & facts.are_unaccounted()[owners] & (lengths >= LONG_WORD) & lower & fits & ~hyphenated
    safe: Bools = ~cited & (published | slip)
    return safe


def propose_for_nonwords(passage: Passage) -> Proposals | None:
    suspects, models = np.flatnonzero(_suspects(passage)), passage.models
    if not len(suspects):
        return None
    numbers: dict[str, int] = {}
    keys = [passage.key(token) for token in suspects.tolist()]
    word_ids = np.array([numbers.setdefault(without_clitic(key), len(numbers)) for key in keys])
    words, lexicon = list(numbers), models.lexicon
    found = find_candidates(words, models, passage.options.dialect)
    if not len(found.owners):
        return None
    texts = list(map(lexicon.phrase, found.entries))
    owners, rows = expand_ranges(
        np.searchsorted(found.owners, word_ids), np.searchsorted(found.owners, word_ids, "right")
    )
    meant = lexicon.phrase_ngram_ids(found.entries)
    tokens, facts = suspects[owners], UnlistedWords(words, models)
    replacements = Replacements(passage, tokens, meant[rows])
    columns = [
        *(column[found.owners[rows]] for column in facts.features()),
        *(column[rows] for column in _candidate_features(words, texts, found, models)),
        *replacements.features(),
    ]

    def replacement(row: int) -> str:
        return f"{texts[rows[row]]}{keys[owners[row]].removeprefix(words[word_ids[owners[row]]])}"

    bonuses = _bonuses(replacements, facts, found, rows)
    safe = _are_safe(replacements, facts, found, rows)
    return Proposals(tokens, 1, feature_rows(columns), replacement, lambda _: "misspelling", bonuses, safe)
