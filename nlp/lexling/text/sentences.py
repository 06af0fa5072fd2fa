"""The sentence splitter."""

import numpy as np

from lexling.arrays import Bools, Ints, has, indices, previous
from lexling.text.cache import FormMemo
from lexling.text.tokens import KINDS, Tokens
from lexling.text.words import Kind, normalize

_STOP, _PERIOD, _CJK_STOP, _STOP_AFTER_CJK, _CLOSER, _GOES_ON, _SHORTENED, _CJK, _LOWER = (1 << n for n in range(9))
_LISTED = {
    ".": _STOP | _PERIOD,
    "．": _STOP_AFTER_CJK,
    **dict.fromkeys(["!", "?", "...", "…"], _STOP | _STOP_AFTER_CJK),
    **dict.fromkeys("。！？｡", _CJK_STOP),
    **dict.fromkeys(")]\"'”’»）」』】》", _CLOSER),
    **dict.fromkeys([*"とのをがはにもや的，、", "って", "など"], _GOES_ON),  # 「行く。」と言った is one sentence
}
_ABBREVIATIONS = frozenset(
    """mr mrs ms dr prof sr jr st mt gen gov sen rep rev hon capt col lt sgt vs cf viz al approx ca fig figs eq eqs
    sec ch vol pp resp inc corp ltd co dept jan feb aug sept oct nov dec""".split()  # noqa: SIM905
)
_MOST_CLOSERS = 3


def _is_initial(form: str) -> bool:
    return form.isupper() and form != "I" and len(normalize(form)) == 1


def _facts_of(form: str) -> int:
    kind, listed = KINDS[form], _LISTED.get(form, 0)
    shortened = form.lower() in _ABBREVIATIONS or _is_initial(form)
    return listed | _SHORTENED * shortened | _CJK * (kind == Kind.CJK) | _LOWER * (kind == Kind.WORD and form.islower())


_FACTS = FormMemo(_facts_of)


def sentence_starts(tokens: Tokens) -> Bools:
    """Whether each token is the first of a sentence."""
    facts = _FACTS.array(tokens.forms, np.int64)[tokens.form_ids]
    before, glued = previous(facts), tokens.glued
    stop = has(facts, _STOP) & ~(has(facts, _PERIOD) & has(before, _SHORTENED) & glued)
    cjk_stop = has(facts, _CJK_STOP) | (has(facts, _STOP_AFTER_CJK) & has(before, _CJK) & glued)
    closer = has(facts, _CLOSER) & glued
    if len(closers := indices(closer)):
        for _ in range(_MOST_CLOSERS):
            stop[closers] |= stop[closers - 1]
            cjk_stop[closers] |= cjk_stop[closers - 1]
    after_stop = previous(stop) & ~(glued | has(facts, _LOWER))
    after_cjk_stop = previous(cjk_stop) & ~(previous(closer) & has(facts, _GOES_ON))
    starts: Bools = tokens.opens_paragraph | ((after_stop | after_cjk_stop) & ~(stop | cjk_stop | closer))
    return starts


def sentence_bounds(tokens: Tokens) -> Ints:
    """Sentence `s` holds tokens `bounds[s]:bounds[s + 1]`."""
    return np.append(indices(sentence_starts(tokens)), len(tokens))
