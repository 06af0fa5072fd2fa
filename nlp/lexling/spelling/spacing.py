"""Proposes to join two words ("docu mentation"), or to move the space between them ("witht he")."""

import math

import numpy as np

from lexling.arrays import indices
from lexling.spelling.confusions import NO_WORD
from lexling.spelling.derivation import NO_BASE
from lexling.spelling.lexicon import FUNCTION_WORD
from lexling.spelling.marks import Mark
from lexling.spelling.passage import Passage
from lexling.spelling.proposals import Proposals

LEAST_GAIN, MOST_HELP_FROM_CONTEXT = -2.0, 4.0
# Log odds. "typed dict" is good English whatever the class is called, and so is "by passing".
TERM_PENALTY, GRAMMAR_PENALTY = 3.5, 1.5
OPEN_FORM_PENALTY = 3.5  # a young compound that the corpus also writes apart, such as "file name"


def _joins(passage: Passage) -> list[tuple[int, int, int]]:
    """Each token that makes an entry with the next, before that entry and NO_WORD."""
    pairs, form_ids, lexicon = passage.word_pairs, passage.tokens.form_ids, passage.models.lexicon
    (hasher, starts, ends), first, second = passage.tokens.form_spans, form_ids[pairs], form_ids[1:][pairs]
    entries = lexicon.words.ids_of_hashes(hasher.hash_joined(starts[first], ends[first], starts[second], ends[second]))
    listed, scores = indices(entries >= 0), passage.stream_scores[0]
    tokens, entries = pairs[listed], entries[listed]
    apart = (scores[:-1] + scores[1:])[passage.places[tokens]]
    rows = zip(tokens.tolist(), entries.tolist(), apart.tolist(), strict=True)
    return [
        (token, entry, NO_WORD)
        for token, entry, score in rows
        if lexicon.frequency(entry) + MOST_HELP_FROM_CONTEXT > score
    ]


def _moved_spaces(passage: Passage) -> list[tuple[int, int, int]]:
    """Each token that makes two entries with the next, if one of them is unlisted and gives the other a letter."""
    pairs = passage.word_pairs
    tokens = pairs[(passage.unlisted[:-1] | passage.unlisted[1:])[pairs]].tolist()
    if not tokens:
        return []
    typed = [(passage.key(token), passage.key(token + 1)) for token in tokens]
    moved = [part for a, b in typed for part in (a[:-1], a[-1] + b, a + b[0], b[1:])]
    entries = passage.models.lexicon.words.ids(moved).reshape(-1, 2).tolist()
    return [(tokens[row // 2], first, second) for row, (first, second) in enumerate(entries) if min(first, second) >= 0]


def _may_offer(passage: Passage, token: int, *entries: int) -> bool:
    """Two words of the writer's own dictionary are meant."""
    lexicon, forms, dialect = passage.models.lexicon, passage.tokens.form_ids, passage.options.dialect
    are_meant = passage.form_in_dictionary[forms[token]] and passage.form_in_dictionary[forms[token + 1]]
    return not are_meant and all(entry == NO_WORD or lexicon.may_offer(entry, dialect) for entry in entries)


def _features(passage: Passage, token: int, entry: int) -> list[float]:
    lexicon = passage.models.lexicon
    level, is_capital = lexicon.levels.item(entry), bool(passage.after.item(token) & Mark.CAPITAL)
    features = [lexicon.frequency(entry), level == 0, level > 50, lexicon.lower_case.item(entry), is_capital]
    for half in (token, token + 1):
        typed = passage.entry(half)
        frequency = lexicon.frequency(typed) if typed >= 0 else NO_BASE
        features += [passage.unlisted.item(half), frequency, math.log(len(passage.key(half)))]
    return features


def _penalty(passage: Passage, token: int, entry: int) -> float:
    """Two listed words are seldom a mistake."""
    if (passage.marks.item(token) | passage.after.item(token)) & Mark.UNLISTED:
        return 0
    lexicon, halves, level = passage.models.lexicon, (token, token + 1), passage.models.lexicon.levels.item(entry)
    is_label = any(passage.marks.item(half) & Mark.CAPITAL and len(passage.key(half)) == 1 for half in halves)
    makes_term = level == 0 or not lexicon.lower_case.item(entry)
    is_grammar = max(map(lexicon.frequency, map(passage.entry, halves))) > FUNCTION_WORD
    is_open_form = passage.stream_scores[1].item(passage.places.item(token + 1)) > 1 and level >= 40
    return float(
        TERM_PENALTY * (makes_term or is_label) + GRAMMAR_PENALTY * is_grammar + OPEN_FORM_PENALTY * is_open_form
    )


def propose_spacing(passage: Passage) -> Proposals | None:
    rows = sorted(_joins(passage) + _moved_spaces(passage), key=lambda row: row[0])
    found, lexicon = [row for row in rows if _may_offer(passage, *row)], passage.models.lexicon
    if not found:
        return None
    columns = np.array(found)
    return Proposals(
        tokens=columns[:, 0],
        width=2,
        meant=lexicon.phrase_ngram_ids(columns[:, 1:]),
        least_gains=np.full(len(found), LEAST_GAIN),
        features=np.array([_features(passage, token, entry) for token, entry, _ in found], np.float32).T,
        bonuses=np.array([-_penalty(passage, token, entry) for token, entry, _ in found]),
        replacement=lambda number: lexicon.phrase(*found[number][1:]),
    )
