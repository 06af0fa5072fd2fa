"""Finds a word typed twice. Some doubles are grammar ("had had"), idiom ("bye bye") or names ("Bora Bora")."""

import re
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from lexling.arrays import has
from lexling.spelling.confusions import NO_WORD
from lexling.spelling.context import Replacements, ngram_evidence
from lexling.spelling.marks import Mark
from lexling.spelling.passage import Passage
from lexling.spelling.proposals import Verdict

# Searched in the folded words before a double, a "|", the double and the word after it.
_MEANT = re.compile(
    r"\|(had|very|really|many|much|far|long|no|yes|so|bye|ha|blah|knock|tut|hush|chop|night|hear|aye|yum|beep|win) "
    r"|\bwhat(ever)? [^|]*\|(is|was) "
    r"|\b(log|sign|check|opt|plug|buil[dt]|fill|c[ao]me|g[ai]ve|turn|switch|mov|carr)\w* (it |them )?\|(in|on) "
    r"|\b(g[ai]ve|given|hand|show|t[eo]l[ld]|sen[dt]|offer)\w* \|her "
    r"|\b(i|you|we|they) \|do |\|and and / |\|of of course "
    r"|\b(kn[eo]w|th(ink|ought)|sa(y|id)|sure|ensur|not(e|ic)|mean|show|believ|assum|claim|clear|guarantee|reali[sz]"
    r"|f(ee?lt?|[io]u?nd)|hop|argu|agree|admit|explain|insist|suggest|see|so\b|fact|true|told)\w* (\w+ )?\|that that "
    r"(?!(the|an?|we|you|it|they|this|these|there|if|all|some|each|for|in|when)\b)"
)
_WORDS_BEFORE = 4
# A double of one of these can mean nothing else, so it may be mended without asking.
_NEVER_DOUBLED = frozenset(
    "an and be been from has if into its of or should than the their they we were when which your".split()  # noqa: SIM905
)
_OPERATORS = frozenset(["and", "or"])


def _is_meant(passage: Passage, token: int) -> bool:
    first, end = passage.tokens.bounds[passage.tokens.paragraph_ids[token] :][:2]
    before = "".join(f"{passage.key(n)} " for n in range(max(first, token - _WORDS_BEFORE), token))
    rest = "".join(f"{passage.key(n)} " for n in range(token, min(end, token + 3)))
    return _MEANT.search(f"{before.replace('|', '')}|{rest.replace('|', '')}") is not None


def _in_compound(passage: Passage, token: int, width: int = 2) -> bool:
    tokens = passage.tokens
    text, start, end = passage.paragraph(token), tokens.starts[token], tokens.ends[token + width - 1]
    return text[start - 1 : start] in ("-", "/") or text[end : end + 1] in ("-", "/")


def _is_candidate(passage: Passage, token: int) -> bool:
    tokens, key = passage.tokens, passage.key(token)
    first, second = passage.marks[token : token + 2].tolist()
    if key not in _NEVER_DOUBLED and key != "i":
        if second & Mark.CAPITAL or first & (Mark.NAME | Mark.UPPER):
            return False  # a name, or a label as in "give plan A a try"
    elif second & ~first & Mark.CAPITAL:
        return False  # "the The Hague office"
    is_column = "\t" in passage.paragraph(token)[tokens.ends[token] : tokens.starts[token + 1]]
    return (
        (len(key) > 1 or key in "ai") and not is_column and (key in _NEVER_DOUBLED or not _in_compound(passage, token))
    )


def _is_sure(passage: Passage, token: int, width: int) -> bool:
    """In "the operators and and or", the first is a mention."""
    key, is_name = passage.key(token), has(passage.marks[token : token + width], Mark.NAME).any()
    sides = {passage.key(n) for n in (token - 1, token + width) if 0 <= n < len(passage.tokens)}
    is_mention = key in _OPERATORS and not sides.isdisjoint(_OPERATORS | {"not"})
    return key in _NEVER_DOUBLED and not (is_name or is_mention or _in_compound(passage, token, width))


def find_repeats(passage: Passage) -> Iterator[Verdict]:
    """Any other double is a slip where the n-gram model prefers the text without it."""
    pairs, hashes = passage.word_pairs, passage.tokens.form_hashes[passage.tokens.form_ids]
    doubles = pairs[(hashes[:-1] == hashes[1:])[pairs]].tolist()
    slips = [t for t in doubles if not passage.unlisted[t] and _is_candidate(passage, t) and not _is_meant(passage, t)]
    if not slips:
        return
    columns = np.array([(token, 2, passage.ngram_ids[token], NO_WORD) for token in slips]).T
    gains, _ = ngram_evidence(passage, Replacements(*columns))
    wrong = [t for t, gain in zip(slips, gains.tolist(), strict=True) if gain > 0 or passage.key(t) in _NEVER_DOUBLED]
    for _, run in groupby(enumerate(wrong), lambda pair: pair[1] - pair[0]):  # "the the the" is one mistake
        token, *others = (token for _, token in run)
        width = 2 + len(others)
        yield Verdict(token, width, "repeated-word", (passage.key(token),), np.inf, _is_sure(passage, token, width))
