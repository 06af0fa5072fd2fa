"""The sentence splitter."""

import numpy as np

from lexling.arrays import Bools, Ints, previous
from lexling.text.tokens import Tokens
from lexling.text.words import Kind, normalize

_STOPS = frozenset([".", "!", "?", "...", "…"])
_CJK_STOPS = frozenset("。！？｡")
_CLOSERS = frozenset(")]\"'”’»）」』】》")
_AFTER_QUOTATION = frozenset([*"とのをがはにもや的，、", "って", "など"])  # 「行く。」と言った is one sentence
_ABBREVIATIONS = frozenset(
    """mr mrs ms dr prof sr jr st mt gen gov sen rep rev hon capt col lt sgt vs cf viz al approx ca fig figs eq eqs
    sec ch vol pp resp inc corp ltd co dept jan feb aug sept oct nov dec""".split()  # noqa: SIM905
)
_MOST_CLOSERS = 3


def _is_initial(form: str) -> bool:
    return form.isupper() and form != "I" and len(normalize(form)) == 1


def sentence_starts(tokens: Tokens) -> Bools:
    """Whether each token is the first of a sentence."""

    def where(facts: list[bool]) -> Bools:
        return np.array(facts, bool)[tokens.form_ids]

    forms = tokens.forms
    shortened = where([f.lower() in _ABBREVIATIONS or _is_initial(f) for f in forms])
    period = where([form == "." for form in forms])
    stop = where([form in _STOPS for form in forms]) & ~(period & previous(shortened) & tokens.glued)
    cjk_stop = where([form in _CJK_STOPS for form in forms])
    wide_period = where([form == "．" for form in forms])
    cjk_stop |= (stop & ~period | wide_period) & tokens.glued & previous(tokens.kinds == Kind.CJK)
    closer = where([form in _CLOSERS for form in forms]) & tokens.glued
    for _ in range(_MOST_CLOSERS):
        stop |= closer & previous(stop)
        cjk_stop |= closer & previous(cjk_stop)
    lower = where([form.islower() for form in forms]) & (tokens.kinds == Kind.WORD)
    after_stop = previous(stop) & ~tokens.glued & ~lower
    goes_on = previous(closer) & where([form in _AFTER_QUOTATION for form in forms])
    after_cjk_stop = previous(cjk_stop) & ~goes_on
    starts: Bools = tokens.opens_paragraph | ((after_stop | after_cjk_stop) & ~stop & ~cjk_stop & ~closer)
    return starts


def sentence_bounds(tokens: Tokens) -> Ints:
    """Sentence `s` holds tokens `bounds[s]:bounds[s + 1]`."""
    return np.append(np.flatnonzero(sentence_starts(tokens)), len(tokens))
