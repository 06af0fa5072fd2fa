"""Puts an offered word into the writer's dialect."""

from functools import cache

import numpy as np

from lexling.arrays import Ints
from lexling.lm.ngrams import RESERVED, english_ngrams
from lexling.spelling.findings import DIALECTS, Dialect
from lexling.spelling.lexicon import EVERY_DIALECT, dialect_bit, english_lexicon
from lexling.text.words import fold, match_case

LEAST_HABIT = 2


@cache
def _dialects_by_id() -> Ints:
    lexicon = english_lexicon()
    dialects = np.full(len(english_ngrams().vocabulary), EVERY_DIALECT, np.uint8)
    dialects[lexicon.ngram_ids] = lexicon.dialects
    dialects[: len(RESERVED)] = EVERY_DIALECT
    return dialects


def habitual_dialect(ids: Ints) -> Dialect | None:
    """The spelling that a text, given as n-gram ids, clearly keeps to."""
    dialects = _dialects_by_id()[ids]
    side = dialects & (dialect_bit("en-US") | dialect_bit("en-GB"))
    american, british = (int((side == dialect_bit(dialect)).sum()) for dialect in ("en-US", "en-GB"))
    if max(american, british) < max(LEAST_HABIT, 3 * min(american, british)):
        return None
    return "en-US" if american > british else "en-GB"


def in_dialect(word: str, dialect: Dialect | None) -> str:
    if dialect is None:
        return word
    lexicon = english_lexicon()
    entry = int(lexicon.words.ids([fold(word)])[0])
    if entry < 0 or lexicon.dialects[entry] & dialect_bit(dialect):
        return word
    return match_case(lexicon.words[lexicon.variants(entry)[DIALECTS.index(dialect)]], word)
