"""Recognises text that is cited, and so may be wrong on purpose."""

import re
from bisect import bisect_right
from functools import lru_cache

from lexling.spelling.passage import Passage

LONGEST_QUOTATION = 500
_QUOTATION = re.compile(
    "|".join(
        rf"(?<!\w){opening}(?:[^{closing}]|(?<=\w)['’](?=\w)){{1,{LONGEST_QUOTATION}}}+[{closing}](?!\w)"
        for opening, closing in [('"', '"'), ("[“„]", "”“"), ("«", "»"), ("['‘]", "'’")]
    )
)
_SIC = re.compile(r"\W{1,4}sic\b")  # Markdown takes the brackets for a link's


@lru_cache(1)
def _edges(text: str) -> list[int]:
    return [edge for quotation in _QUOTATION.finditer(text) for edge in quotation.span()]


def is_quoted(passage: Passage, token: int) -> bool:
    return bisect_right(_edges(passage.paragraph(token)), passage.tokens.starts.item(token)) % 2 == 1


def is_marked_sic(passage: Passage, token: int) -> bool:
    return _SIC.match(passage.paragraph(token), passage.tokens.ends.item(token)) is not None
