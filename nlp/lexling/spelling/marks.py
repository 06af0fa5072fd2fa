"""What the detectors ask about a token, as bits of one number."""

from lexling.text.cache import FormMemo
from lexling.text.tokens import KEYS, KINDS
from lexling.text.words import Kind, is_latin


class Mark:
    """Plain numbers: numpy is slow to take a member of an enumeration."""

    # By the token's text alone. A WORD is in Latin letters, and no abbreviation or identifier in mixed case.
    WORD, LETTERS, NUMBER, CODE, PUNCTUATION, CJK, CAPITAL, TITLE, UPPER = (1 << n for n in range(9))
    HYPHEN, COLON, QUOTE, OPENER, OPERATOR, TIE, ARTICLE, NO_NOUN, BEFORE_VERB = (1 << n for n in range(9, 18))
    # By the word lists, and by the token's place. EDGE stands beyond both ends of a paragraph, and a NAME has
    # capitals where the sentence does not ask for them.
    UNLISTED, GLUED, NAME, EDGE = (1 << n for n in range(18, 22))


_OF_KINDS = {
    Kind.WORD: Mark.LETTERS,
    Kind.NUMBER: Mark.NUMBER,
    Kind.CODE: Mark.CODE,
    Kind.PUNCTUATION: Mark.PUNCTUATION,
    Kind.CJK: Mark.LETTERS | Mark.CJK,
}
_KEYS_WITH = {
    Mark.HYPHEN: "-",
    Mark.COLON: ":",
    Mark.QUOTE: "\" '",
    Mark.OPENER: "( [ \" ' : * • - —",
    Mark.OPERATOR: "/ = < > { } |",
    Mark.TIE: "\" ' / = < >",
    Mark.ARTICLE: "a an",
    Mark.NO_NOUN: "and or is are of as at into",
    Mark.BEFORE_VERB: "to can cannot can't could will would should must may might please let's don't i you we they",
}
_OF_KEYS = {
    key: sum(mark for mark, keys in _KEYS_WITH.items() if key in keys.split())
    for key in " ".join(_KEYS_WITH.values()).split()
}


def _case_marks(word: str) -> int:
    if word.islower():
        return 0
    if len(word) == 1 or word[1:].islower() or word.startswith(("I'", "I’")):
        return Mark.CAPITAL | Mark.TITLE
    return Mark.CAPITAL | Mark.UPPER * word.isupper()


def _marks_of(form: str) -> int:
    kind, key, case = KINDS[form], KEYS[form], _case_marks(form)
    is_word = kind == Kind.WORD and case != Mark.CAPITAL and is_latin(key) and not key.endswith(".")
    return _OF_KINDS[kind] | _OF_KEYS.get(key, 0) | (case | Mark.WORD if is_word else 0)


FORM_MARKS = FormMemo(_marks_of)
