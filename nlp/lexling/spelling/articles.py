"""Whether a word takes "a" or "an"."""

import re

_CONSONANT_SOUND = re.compile(
    r"eu|ewe|on(?:c?e$|eo|es|et)|u[^aeiounp][aeiou]|uni(?![nmd])|unid[i]|unim[o]|unani|unary|ukr"
)
_SILENT_H = re.compile(r"hour|honest|honou?r|heir")
_EITHER = re.compile(
    r"herb|histor|homage|u[^aeiou]*$|u[iu]|x[^aeiouy]|[fhlmnrs](?![aeiouyhlrw]|(?<=s)[ckmnpqt][aeiouyhlru])|y[^aeiou]"
)
_LETTERS_WITH_VOWEL_SOUND = "aefhilmnorsx"


def article_for(word: str) -> str | None:
    """None where the spelling leaves it open, as for "SQL", which some spell out and some do not."""
    key = word.lower()
    if key[:1].isdigit():
        digits = re.match(r"\d+", key)
        return (
            "an"
            if key[0] == "8" or (digits and digits[0] in ("11", "18"))
            else None
            if key[:2] in ("11", "18")
            else "a"
        )
    if not key[:1].isascii() or not key[:1].isalpha():
        return None
    as_word = "an" if _SILENT_H.match(key) or (key[0] in "aeiou" and not _CONSONANT_SOUND.match(key)) else "a"
    as_letters = "an" if key[0] in _LETTERS_WITH_VOWEL_SOUND else "a"
    if len(key) == 1:
        return as_letters
    may_be_spelled_out = word[1].isupper() or not word[1].isalpha() or _EITHER.match(key)
    return None if may_be_spelled_out and (as_word != as_letters or key.startswith("h")) else as_word
