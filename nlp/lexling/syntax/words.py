"""Recuts the tokenizer's output into the words of Universal Dependencies: `do` + `n't`, but `Dr.` and `e-mail`."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lexling.arrays import Ints, bounds_of, expand_ranges, following, indices
from lexling.text.sentences import sentence_starts
from lexling.text.tokens import Tokens
from lexling.text.words import Kind

LONGEST_SENTENCE = 250  # words; a longer one is analysed in pieces

_CLITIC = r"(?:n['’ʼ]t|['’ʼ](?:s|m|d|ll|re|ve))"
_UNITS = "am|pm|k|m|b|bn|mm|cm|km|kg|mg|ml|ft|lbs?|oz|mph|hrs?|mins?|yrs?|ms|[kmg]?hz|[kmgt]i?b|px"
# Each group that matches is one word.
_SEVERAL_WORDS = re.compile(
    rf"(.*?\D)({_CLITIC})({_CLITIC})?|(can)(not)|(gon|wan)(na)|(got|out)(ta)|(lem|gim)(me)"
    r"|(do|does|did|ca|wo|ai|is|are|was|were|has|have|had|could|would|should)(nt)"
    r"|(i)(m|ve)|(you|they)(re|ve|ll)|(that|there|what|he|she)(s)"
    rf"|(\d[\d.,]*)({_UNITS})|(--?)((?-i:[A-Z][a-z]+))",
    re.IGNORECASE,
)
_PREFIXES = "e|anti|co|counter|cross|de|ex|inter|intra|mid|mini|mis|multi|neo|non|over|post|pre|pro|re|semi|sub|un"
_TITLES = "mrs?|ms|drs?|prof|st|mt|ft|gen|gov|sen|reps?|rev|capt|col|lt|sgt|vs?|cf|approx|pp?"
_SHORTENED = (
    "etc|inc|corp|ltd|co|jr|sr|bros|dept|ave|blvd|rd|al|ext|attn|vol|fig|ph\\.d|e\\.g|i\\.e|eg|ie"
    "|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thu|thurs?|fri"
)
# A period that also ends the sentence is a word of its own.
_GOES_ON = r"(?=[,;:?]|\)?\s*(?:[^\w\s\"”’')]|(?-i:[a-z\d])))"
_ONE_WORD = re.compile(
    rf"(?:{_PREFIXES})-[\w\u0300-\u036f]+|(?:{_TITLES}|(?-i:[A-HJ-Z]))\.(?=\s*\S)|(?:{_SHORTENED})\.{_GOES_ON}|nos?\.(?=\s*\d)"
    r"|(?:\d-)?(?:\d{3}[-/])?\d{3}-\d{4}\b|\d{5}-\d{4}\b|\d-\d{4}\b|\d{4}-\d\d-\d\d\b|\d\d?-\d\d?-\d{2,4}\b"
    r"|\d\d?/\d\d?\b|\d\d?:\d\d(?=[ap]m\b)|`s\b|(?<!\S)(?:['’]\d\ds?|\.\d+|\.net)\b"
    r"|(?-i:[A-Z]{1,3}&[A-Z]{1,2})\b|[cg]\+\+|[cf]#|(?-i:US)\$|w/(?:o|out)?(?!\w)|(?:b/c|n/a|i/o)\b"
    r"|[:;=]-?(?:[()]{1,3}|(?-i:[DP]))(?!\w)|\.?[!?][!?.]{0,80}|[*=+~_#<>]{2,200}|[-=]>|<-|''|``|’’|‘‘",
    re.IGNORECASE,
)
_INITIALS = re.compile(r"(?:[A-Za-z]\.){2,}")


def _inner_cuts(form: str) -> list[int]:
    if match := _SEVERAL_WORDS.fullmatch(form):
        return [start for start, _ in match.regs[1:] if start > 0]
    return []


def _cuts(tokens: Tokens, text: str, starts: Ints, ends: Ints) -> Ints:
    """Where each word ends in `text`, in which the tokens span `starts:ends`."""
    is_cut = np.zeros(len(text) + 1, bool)
    is_cut[ends] = True
    inner = [_inner_cuts(form) for form in tokens.forms]
    edges = bounds_of(np.fromiter(map(len, inner), np.int64, len(inner)))
    owners, numbers = expand_ranges(edges[tokens.form_ids], edges[tokens.form_ids + 1])
    is_cut[starts[owners] + np.array([cut for cuts in inner for cut in cuts], np.int64)[numbers]] = True
    is_mark = tokens.kinds == Kind.PUNCTUATION
    joinable = following(tokens.glued) & (is_mark | following(is_mark))
    limits, reached = ends[tokens.bounds[tokens.paragraph_ids[joinable] + 1] - 1], 0
    for start, limit in zip(starts[joinable].tolist(), limits.tolist(), strict=True):
        if start >= reached and (match := _ONE_WORD.match(text, start, limit)) and is_cut[match.end()]:
            reached = match.end()
            is_cut[start + 1 : reached] = False
    for last in (tokens.bounds[1:][np.diff(tokens.bounds) > 0] - 1).tolist():
        is_cut[ends[last] - 1] |= bool(_INITIALS.fullmatch(tokens.text(last)))
    return indices(is_cut)


def treebank_words(tokens: Tokens, wanted: Sequence[bool] = ()) -> tuple[Tokens, Ints]:
    """The same paragraphs as words, and the bounds of their sentences. One that is not `wanted` gets no words."""
    text, offsets = "".join(tokens.texts), bounds_of(np.fromiter(map(len, tokens.texts), np.int64))
    starts, ends = tokens.starts + offsets[tokens.paragraph_ids], tokens.ends + offsets[tokens.paragraph_ids]
    cuts, opens = _cuts(tokens, text, starts, ends), sentence_starts(tokens)
    if not all(wanted):
        cuts = cuts[np.array(wanted)[offsets.searchsorted(cuts) - 1]]
        opens = opens & np.array(wanted)[tokens.paragraph_ids]
    places, edges = cuts.tolist(), np.searchsorted(cuts, offsets, "right").tolist()
    pieces = [
        [text[a:b] for a, b in pairwise([offset, *places[first:end]])]
        for offset, (first, end) in zip(offsets.tolist(), pairwise(edges), strict=False)
    ]
    firsts = np.searchsorted(cuts, starts[opens], "right")  # one that repeats has no parts below
    parts, numbers = expand_ranges(np.zeros_like(firsts), -(-np.diff(firsts, append=len(cuts)) // LONGEST_SENTENCE))
    return Tokens(tokens.texts, pieces), np.append(firsts[parts] + numbers * LONGEST_SENTENCE, len(cuts))
