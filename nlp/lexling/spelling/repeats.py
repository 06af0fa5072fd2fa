"""Finds a word typed twice. Some doubles are grammar ("had had") or names ("Bora Bora"), and the corpus knows them."""

from collections.abc import Iterator

import numpy as np

from lexling.spelling.confusions import NO_WORD
from lexling.spelling.context import Replacements
from lexling.spelling.passage import Case, Passage
from lexling.spelling.proposals import Verdict
from lexling.spelling.spacing import word_pairs

# Grammar can put these side by side, so only a clear gain from dropping one is a finding.
_DOUBLED_BY_GRAMMAR = {"had": 6.0, "that": 3.0, "her": 3.0, "very": np.inf, "really": np.inf, "many": 4.0, "so": 3.0}
_LEAST_GAIN = 0.0
# A double of one of these can mean nothing else, so it may be mended without asking.
_NEVER_DOUBLED = frozenset(
    "an and be been from has if into its of or should than the their they we were when which your".split()  # noqa: SIM905
)


def _is_candidate(passage: Passage, token: int) -> bool:
    tokens, key = passage.tokens, passage.key(token)
    first, second = passage.cases[token : token + 2]
    if first != Case.LOWER and not passage.expects_capital[token] and key not in _NEVER_DOUBLED and key != "i":
        return False  # a name, or a label as in "give plan A a try"
    if first != second and (second != Case.LOWER or first == Case.UPPER):
        return False  # "the list List"
    paragraph = tokens.texts[tokens.paragraph_ids[token]]
    start, end = int(tokens.starts[token]), int(tokens.ends[token + 1])
    in_compound = paragraph[start - 1 : start] in ("-", "/") or paragraph[end : end + 1] in ("-", "/")
    is_column = "\t" in paragraph[start:end]
    return (len(key) > 1 or key in "ai") and not is_column and (key in _NEVER_DOUBLED or not in_compound)


def find_repeats(passage: Passage) -> Iterator[Verdict]:
    pairs, hashes = word_pairs(passage), passage.form_hashes[passage.tokens.form_ids]
    doubles = pairs[(hashes[pairs] == hashes[pairs + 1]) & ~passage.unlisted[pairs]].tolist()
    tokens = np.array([token for token in doubles if _is_candidate(passage, token)], int)
    if not len(tokens):
        return
    meant = np.column_stack([passage.ngram_ids[tokens], np.full(len(tokens), NO_WORD)])
    gains = Replacements(passage, tokens, meant, width=2).ngram_gains
    for token, gain in zip(tokens.tolist(), gains.tolist(), strict=True):
        key = passage.key(token)
        if key in _NEVER_DOUBLED or gain > _DOUBLED_BY_GRAMMAR.get(key, _LEAST_GAIN):
            yield Verdict(token, 2, "repeated-word", (key,), np.inf, key in _NEVER_DOUBLED)
