"""Recognises the halves of a word that is broken at a line's end."""

from lexling.spelling.marks import Mark
from lexling.spelling.passage import Passage


def is_half_of_a_word(passage: Passage, token: int) -> bool:
    """Wrapped lines are joined by now, so the break is a hyphen with a space after it."""
    for first, beside in ((token, passage.after), (token - 2, passage.before)):
        if beside.item(token) & Mark.HYPHEN and first >= 0 and passage.after.item(first) & Mark.GLUED:
            is_broken = passage.after.item(first + 1) & (Mark.WORD | Mark.GLUED) == Mark.WORD
            if is_broken and passage.models.lexicon.ids([passage.key(first) + passage.key(first + 2)])[0] >= 0:
                return True
    return False
