"""Finds several spellings in a long text at once, as whole words."""

import re
from collections.abc import Iterable
from itertools import groupby, takewhile

Span = tuple[int, int]
LETTER = r"(?:[^\W\u3040-\u9fff]|[\u0300-\u036f])"  # not Chinese or Japanese, in which a Latin word needs no spaces
_STARTS_WORD, _ENDS_WORD = re.compile(rf"(?<!{LETTER})"), re.compile(rf"(?!{LETTER})|n['’]t")
_JOINTS = {"'": "['’]", "’": "['’]", " ": r"[^\S\n]+"}


def _pattern(spelling: str) -> str:
    return "".join(_JOINTS.get(letter) or re.escape(letter) for letter in spelling)


def _common_letters(spellings: list[str]) -> str:
    places = map(set, zip(*spellings, strict=False))
    return "".join(min(it) for it in takewhile(lambda it: len(it) == 1 and it.isdisjoint(_JOINTS), places))


def find_words(text: str, spellings: Iterable[str]) -> dict[str, list[Span]]:
    """Where each spelling stands, with either apostrophe and any spaces within a line.

    Those that start alike share one search, which has their common letters first: that is what makes `re` fast. It
    knows only ASCII neighbours, because a pattern with LETTER takes longer to compile than to run.
    """
    found: dict[str, list[Span]] = {spelling: [] for spelling in sorted(spellings, reverse=True)}  # longest first
    for _, group in groupby(found, lambda spelling: spelling[:2]):
        alike = list(group)
        head = _common_letters(alike)  # a clitic, such as 'll, has none, and starts inside a word
        start = f"{re.escape(head)}(?<![a-z]{re.escape(head)})" if head else ""
        tails = "|".join(f"{_pattern(spelling[len(head) :])}()" for spelling in alike)
        for match in re.finditer(f"{start}(?:{tails})(?:(?![a-z])|(?=n['’]t))", text):
            first, end = match.span()
            if (not head or _STARTS_WORD.match(text, first)) and _ENDS_WORD.match(text, end):
                found[alike[(match.lastindex or 1) - 1]].append((first, end))
    return found
