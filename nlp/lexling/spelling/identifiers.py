"""Recognises words that are part of code, although the writer has not marked them as such."""

from lexling.spelling.marks import Mark
from lexling.spelling.passage import Passage
from lexling.text.words import PLACEHOLDER

LONGEST_ARGUMENTS = 16  # in tokens


def _is_argument(passage: Passage, token: int) -> bool:
    """In the brackets of a call such as `stream.create([options])`. A plain word before them may only lack a space."""
    for place in range(token, max(token - LONGEST_ARGUMENTS, 0), -1):
        before, key = passage.before.item(place), passage.key(place)
        if before & Mark.EDGE or key == ")":
            return False
        if key == "(":
            is_identifier = before & (Mark.CODE | Mark.LETTERS) and not before & (Mark.WORD | Mark.CJK)
            is_marked_up = passage.tokens.text(place - 1) == PLACEHOLDER
            return bool(passage.marks.item(place) & Mark.GLUED and is_identifier and not is_marked_up)
    return False


def _is_scheme(passage: Passage, token: int) -> bool:
    """Before the colon of a name such as `node:crypto`."""
    tied = Mark.COLON | Mark.GLUED
    if passage.after.item(token) & tied != tied or passage.marks.item(token) & Mark.CAPITAL:
        return False
    following = passage.after.item(token + 1)
    return following & (Mark.WORD | Mark.GLUED | Mark.CAPITAL) == Mark.WORD | Mark.GLUED


def is_in_code(passage: Passage, token: int) -> bool:
    return _is_argument(passage, token) or _is_scheme(passage, token)
