"""Proposes to join two words ("docu mentation"), or to move the space between them ("witht he")."""

import numpy as np

from lexling.arrays import Ints
from lexling.spelling.confusions import NO_WORD
from lexling.spelling.context import Replacements
from lexling.spelling.derivation import NO_BASE
from lexling.spelling.lexicon import FUNCTION_WORD
from lexling.spelling.passage import Case, Passage
from lexling.spelling.proposals import Proposals, feature_rows

LEAST_GAIN, MOST_HELP_FROM_CONTEXT = -2.0, 4.0
# Log odds. "typed dict" is good English whatever the class is called, and so is "by passing".
TERM_PENALTY, GRAMMAR_PENALTY = 3.5, 1.5
OPEN_FORM_PENALTY = 3.5  # a young compound that the corpus also writes apart, such as "file name"


def _joins(passage: Passage, pairs: Ints) -> tuple[Ints, Ints]:
    first, second = passage.tokens.form_ids[pairs], passage.tokens.form_ids[pairs + 1]
    starts, ends = passage.form_starts, passage.form_ends
    hashes = passage.hasher.hash_joined(starts[first], ends[first], starts[second], ends[second])
    entries = passage.models.lexicon.words.ids_of_hashes(hashes)
    scores, places = passage.ngram_scores[0], passage.places[pairs]
    apart = scores[places] + scores[places + 1]
    joinable = (entries >= 0) & (passage.models.lexicon.frequencies[entries] + MOST_HELP_FROM_CONTEXT > apart)
    return pairs[joinable], np.column_stack([entries[joinable], np.full(joinable.sum(), NO_WORD)])


def _moved_spaces(passage: Passage, pairs: Ints) -> tuple[Ints, Ints]:
    pairs = pairs[passage.unlisted[pairs] | passage.unlisted[pairs + 1]]
    typed = [(passage.key(token), passage.key(token + 1)) for token in pairs.tolist()]
    moved = [part for a, b in typed for part in (a[:-1], a[-1] + b, a + b[0], b[1:])]
    entries = passage.models.lexicon.words.ids(moved).reshape(-1, 2)
    listed = (entries >= 0).all(axis=1)
    return np.repeat(pairs, 2)[listed], entries[listed]


def propose_spacing(passage: Passage) -> Proposals | None:
    lexicon, form_ids, pairs = passage.models.lexicon, passage.tokens.form_ids, passage.word_pairs
    tokens, entries = map(np.concatenate, zip(_joins(passage, pairs), _moved_spaces(passage, pairs), strict=True))
    if not len(tokens):
        return None
    replacements = Replacements(passage, tokens, lexicon.phrase_ngram_ids(entries), 2)
    rows = np.argsort(tokens, kind="stable")
    rows = rows[replacements.ngram_gains[rows] > LEAST_GAIN]
    if not len(rows):
        return None
    tokens, entries, replacements = tokens[rows], entries[rows], replacements.only(rows)
    columns = [
        lexicon.frequencies[entries[:, 0]],
        lexicon.levels[entries[:, 0]] == 0,
        lexicon.levels[entries[:, 0]] > 50,
        lexicon.lower_case[entries[:, 0]],
        passage.cases[tokens + 1] != Case.LOWER,
        *replacements.features(),
    ]
    for forms in (form_ids[tokens], form_ids[tokens + 1]):
        typed = passage.form_entries[forms]
        columns += [
            passage.form_is_unlisted[forms],
            np.where(typed >= 0, lexicon.frequencies[typed], NO_BASE),
            np.log(passage.form_lengths[forms]),
        ]

    makes_term = (lexicon.levels[entries[:, 0]] == 0) | ~lexicon.lower_case[entries[:, 0]]
    halves = np.stack([form_ids[tokens], form_ids[tokens + 1]])
    is_label = (passage.form_cases[halves] != Case.LOWER) & (passage.form_lengths[halves] == 1)
    is_grammar = lexicon.frequencies[passage.form_entries[halves]] > FUNCTION_WORD
    penalties = TERM_PENALTY * (makes_term | is_label.any(axis=0)) + GRAMMAR_PENALTY * is_grammar.any(axis=0)
    is_open_form = (passage.ngram_scores[1][passage.places[tokens + 1]] > 1) & (lexicon.levels[entries[:, 0]] >= 40)
    penalties += OPEN_FORM_PENALTY * is_open_form
    penalties *= ~passage.form_is_unlisted[halves].any(axis=0)

    def replacement(row: int) -> str:
        return lexicon.phrase(entries[row])

    return Proposals(tokens, 2, feature_rows(columns), replacement, lambda _: "misspelling", -penalties)
