"""Proposes corrections for words that are not in the lexicon. Most such words are names and terms, and are right."""

from typing import NamedTuple

import numpy as np

from lexling.arrays import indices
from lexling.spelling.candidates import Candidate
from lexling.spelling.confusions import NO_WORD
from lexling.spelling.lexicon import FUNCTION_WORD, without_clitic
from lexling.spelling.marks import Mark
from lexling.spelling.neighbours import LONGEST_WORD
from lexling.spelling.passage import Passage
from lexling.spelling.proposals import Proposals
from lexling.spelling.unlisted import UnlistedWord, study

SHORTEST_IN_CAPITALS = 5  # anything shorter is taken for an acronym
LONG_WORD, LONGEST_COINAGE = 7, 13
LEAST_SAFE_GAIN = -4.5  # a correction that fits much worse than any unknown word may be replacing a term
KNOWN_BONUS, CAPITAL_PENALTY, COMPOUND_PENALTY, DERIVED_PENALTY = 3.0, 1.2, 2.0, 1.8  # log odds


class _Correction(NamedTuple):
    token: int
    typed: UnlistedWord
    candidate: Candidate


def _suspects(passage: Passage) -> dict[int, str]:
    """Words by token. Accents mark a name or a loan: nobody adds one by a slip."""
    suspects = {}
    for token in indices(passage.unlisted & passage.checked).tolist():
        word = without_clitic(passage.key(token))
        shortest = SHORTEST_IN_CAPITALS if passage.marks.item(token) & Mark.UPPER else 2
        if word.isascii() and shortest <= len(word) <= LONGEST_WORD:
            suspects[token] = word
    return suspects


def _bonus(passage: Passage, correction: _Correction) -> float:
    """What the training text cannot show: people have checked the published misspellings, and a warning on
    somebody's name or on a coinage ("wordlist", "rewordings") annoys more than most."""
    token, typed, candidate = correction
    marks, lexicon = passage.marks.item(token), passage.models.lexicon
    if typed.is_known_misspelling and len(typed.word) > 3:
        return 0 if marks & Mark.NAME else KNOWN_BONUS
    is_compound = (
        candidate.second != NO_WORD
        and len(typed.word) <= LONGEST_COINAGE
        and max(lexicon.frequency(candidate.first), lexicon.frequency(candidate.second)) < FUNCTION_WORD
    )
    capitals = (marks & (Mark.CAPITAL | Mark.NAME)).bit_count()
    return -(CAPITAL_PENALTY * capitals + COMPOUND_PENALTY * is_compound + DERIVED_PENALTY * typed.is_regular)


def _is_safe(passage: Passage, correction: _Correction, gain: float) -> bool:
    """Whether a correction cannot be turning a name or a term into a common word.

    It is the published correction of a known misspelling, or one edit from a long lower-case word that nothing
    accounts for. One that is tied to marks, or has a capital before a name or after a colon, may be part of a name.
    """
    token, typed, candidate = correction
    marks, before, after = passage.marks.item(token), passage.before.item(token), passage.after.item(token)
    is_called = after & Mark.GLUED and passage.key(token + 1) in ("(", "[")
    is_tied = after & Mark.TIE or (before & Mark.TIE and marks & Mark.GLUED) or before & after & Mark.HYPHEN
    if is_called or is_tied or (marks & Mark.CAPITAL and (after & Mark.NAME or before & Mark.COLON)):
        return False
    adds_ending, is_long = typed.word.startswith(candidate.text.partition(" ")[0]), len(typed.word) >= LONG_WORD
    is_plain = not marks & Mark.CAPITAL and gain > LEAST_SAFE_GAIN
    if candidate.known and not (adds_ending and typed.word.endswith("s")):
        return not marks & (Mark.UPPER | Mark.NAME) if is_long else is_plain and len(typed.word) > 3
    is_slip = candidate.edits == 1 and candidate.second == NO_WORD and not adds_ending
    return is_slip and typed.is_unaccounted and is_long and is_plain and not (before | after) & Mark.HYPHEN


def propose_for_nonwords(passage: Passage) -> Proposals | None:
    suspects, lexicon = _suspects(passage), passage.models.lexicon
    words = study(list(suspects.values()), passage.models, passage.options.dialect)
    pairs = zip(suspects, words, strict=True)
    corrections = [_Correction(token, typed, candidate) for token, typed in pairs for candidate in typed.candidates]
    if not corrections:
        return None

    def replacement(number: int) -> str:
        token, typed, candidate = corrections[number]
        return candidate.text + passage.key(token).removeprefix(typed.word)

    return Proposals(
        tokens=np.array([each.token for each in corrections]),
        width=1,
        meant=lexicon.phrase_ngram_ids(np.array([candidate[:2] for _, _, candidate in corrections])),
        least_gains=np.full(len(corrections), -np.inf),
        features=np.concatenate([typed.features for typed in words if typed.candidates]).T,
        bonuses=np.array([_bonus(passage, each) for each in corrections]),
        replacement=replacement,
        is_safe=lambda number, gain: _is_safe(passage, corrections[number], gain),
    )
