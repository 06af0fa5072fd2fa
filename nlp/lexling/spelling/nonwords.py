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
SHORTEST_PLAIN_SLIP = 7
LEAST_SAFE_GAIN = -4.5  # a correction that fits much worse than any unknown word may be replacing a term
KNOWN_BONUS = 3.0  # people have checked the published misspellings, which the training text cannot show


def _suspects(passage: Passage) -> Bools:
    """Accents mark a name or a loan: nobody adds one by a slip."""
    lengths = np.array([len(without_clitic(key)) * key.isascii() for key in passage.form_keys])
    shortest = np.where(passage.form_cases == Case.UPPER, SHORTEST_IN_CAPITALS, 2)
    suspects: Bools = passage.by_form((lengths >= shortest) & (lengths <= LONGEST_WORD)) & passage.unlisted
    return suspects & passage.checked


def _are_known(words: Sequence[str], models: SpellingModels) -> Bools:
    known: Bools = (models.known_corrections.ids(words) != -1) | (models.known_splits.ids(words) != -1)
    return known


def _word_features(words: Sequence[str], models: SpellingModels) -> list[Array]:
    lexicon, lengths = models.lexicon, np.array([len(word) for word in words])
    entries, spelling_costs = lexicon.words.ids(words), language_model().spelling_costs(words)
    return [
        np.log(lengths),
        lengths <= 3,
        entries >= 0,
        np.where(entries >= 0, lexicon.frequencies[entries], NO_BASE),
        _are_known(words, models),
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
        np.log1p(np.bincount(found.owners, found.edits == 1, len(words)))[found.owners],
        found.costs / np.array([len(word) for word in words])[found.owners],
        *np.array(shapes).T,
    ]


def _are_plain_slips(words: Sequence[str], found: Candidates, models: SpellingModels) -> Bools:
    """Candidates one inner edit from a long word that nobody is known to use and that no rule can form."""
    lexicon, entries = models.lexicon, found.entries[:, 0]
    unseen = ~lexicon.sightings(words).any(axis=1) & (np.array([len(word) for word in words]) >= SHORTEST_PLAIN_SLIP)
    unseen &= (np.max(derivations(words, lexicon), axis=0) <= NO_BASE) & (compound_strengths(words, lexicon) <= NO_BASE)
    pairs = zip(found.owners.tolist(), lexicon.words.take(entries), strict=True)
    same_edges = np.array([words[owner][0] == right[0] and words[owner][-2:] == right[-2:] for owner, right in pairs])
    plain: Bools = unseen[found.owners] & same_edges & (found.edits == 1) & (found.entries[:, 1] == NO_WORD)
    return plain


def _are_safe(passage: Passage, tokens: Array, known: Bools, plain: Bools) -> Bools:
    """A word in quotes may be cited, and one tied to other marks may be part of a name."""
    marks = passage.marks('"', "'", "-", "/", "=", "<", ">")
    marked = passage.beside(marks, tokens, -1) | passage.beside(marks, tokens, 1)
    cases = passage.cases[tokens]
    safe: Bools = ~marked & ((known & (cases != Case.UPPER)) | (plain & (cases == Case.LOWER)))
    return safe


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
    replacements = Replacements(passage, suspects[owners], meant[rows])
    columns = [
        *(column[word_ids[owners]] for column in _word_features(words, models)),
        *(column[rows] for column in _candidate_features(words, texts, found, models)),
        *replacements.features(),
    ]

    def replacement(row: int) -> str:
        return f"{texts[rows[row]]}{keys[owners[row]].removeprefix(words[word_ids[owners[row]]])}"

    tokens, lengths = suspects[owners], np.array([len(word) for word in words])[word_ids[owners]]
    is_name = (passage.cases[tokens] != Case.LOWER) & ~passage.expects_capital[tokens]
    known = _are_known(words, models)[word_ids[owners]] & (lengths > 3) & ~is_name
    safe = _are_safe(passage, tokens, known & found.known[rows], _are_plain_slips(words, found, models)[rows])
    safe &= replacements.ngram_gains > LEAST_SAFE_GAIN
    bonuses = np.float32(KNOWN_BONUS) * known
    return Proposals(tokens, 1, feature_rows(columns), replacement, lambda _: "misspelling", bonuses, safe)
