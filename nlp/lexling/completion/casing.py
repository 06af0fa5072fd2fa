"""How a chosen word is written: its capitals and its apostrophe."""

import numpy as np

from lexling.arrays import Ints
from lexling.completion.capitals import english_capitals
from lexling.completion.memory import History
from lexling.completion.passages import LOWER, OPENING, WordTable
from lexling.completion.ranking import MISTYPED_CASE
from lexling.text.words import normalize

RECENT_USES = 9


def _capitalised(table: WordTable, word: int, cases: Ints, opens_sentence: bool) -> str:
    """The writer's own capitals, or else those of English at large."""
    text = table.word(word)
    plain = text[:1].upper() + text[1:]
    own = cases[cases > OPENING][-RECENT_USES:]
    if len(own) and not (opens_sentence and (cases <= OPENING).sum() > len(own)):
        return table.spellings[int(np.bincount(own).argmax())]
    capitals, ids = english_capitals(), table.model_ids[word]
    if (len(cases) and (cases == OPENING).all()) or (opens_sentence and capitals.odds(ids) < 0):
        return plain
    return capitals.special(word) or plain


def usually_capital(history: History, word: int) -> bool:
    """By the writer's text alone."""
    cases = history.cases_of(word)
    return bool((cases > OPENING).sum() > (cases == LOWER).sum())


def spell(history: History, word: int, capital: float, typed: str, opens_sentence: bool) -> tuple[str, float]:
    """The likeliest way to write a word, given the chance of capitals and the letters typed, and its own chance."""
    text, typed = history.table.word(word), normalize(typed)
    if capital < MISTYPED_CASE and typed == typed.lower():
        return text, 1 - capital
    cases = history.cases_of(word)
    upper = _capitalised(history.table, word, cases, opens_sentence)
    if len(typed) > 1 and typed.isupper() and not upper.startswith(typed):
        return text.upper(), 1
    is_own_name = history.table.model_ids[word] != word and len(cases) > 0 and (cases != LOWER).all()
    if typed != typed.lower() or (typed and is_own_name):
        return upper, 1
    fit = MISTYPED_CASE if typed and upper[0].isupper() else 1  # a small "i" says nothing against "iPhone"
    chance = capital * fit / (capital * fit + 1 - capital)
    return (upper, chance) if chance > 0.5 else (text, 1 - chance)


def with_apostrophes(word: str, like: str) -> str:
    """Curly, if the last apostrophe in a text is."""
    return word.replace("'", "’") if like.rfind("’") > like.rfind("'") else word
