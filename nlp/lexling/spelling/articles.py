"""Whether a word takes "a" or "an"."""

import re
from functools import lru_cache

_CONSONANT_SOUND = re.compile(
    r"eu|ewe|on(?:c?e$|eo|es|et)|u[^aeiounp][aeiou]|uni(?![nmd])|unidir|unimo|unani|unary|ukr"
)
_SILENT_H = re.compile(r"hour|honest|honou?r|heir")
_H_EITHER_WAY = re.compile(r"herb|histor|homage")
# The start of a word that can be pronounced, as "ssh" and "xml" cannot.
_SPEAKABLE = re.compile(
    r"(?!u[aeiou]|u[^aeiou]*$)(?:[bcfgps]l|[bcdfgpt]r|s[ckmnptw]|s[cpt]r|spl|s?ch|[cpst]hr?|[dt]w|w[hr]|kn|[a-z])?[aeiouy]"
)
_LETTERS_WITH_VOWEL_SOUND = "aefhilmnorsx"
_NUMBER_READ_EITHER_WAY = re.compile(r"1[18][\d,]")
# Inline code that starts with a word. A role's dotted target is left out, since only its last part may show.
_CODE_WORD = re.compile(r"`++([A-Za-z][A-Za-z0-9]*+)|:[\w:]++`([A-Za-z][A-Za-z0-9]*+)[\w()]*+`")
NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")  # a word of an identifier


def article_for(word: str) -> str | None:
    """None where the spelling leaves it open, as for "SQL", which some spell out and some do not."""
    key = word.lower()
    if "0" <= key[0] <= "9":
        return None if _NUMBER_READ_EITHER_WAY.match(key) else "an" if key.startswith(("8", "11", "18")) else "a"
    if not "a" <= key[0] <= "z" or _H_EITHER_WAY.match(key):
        return None
    as_letters = "an" if key[0] in _LETTERS_WITH_VOWEL_SOUND else "a"
    as_word = "an" if _SILENT_H.match(key) or (key[0] in "aeiou" and not _CONSONANT_SOUND.match(key)) else "a"
    if len(key) == 1 or (key[0] == "h" and word[:3].isupper() and key[1] not in "aeiouy"):
        return as_letters
    is_plain_word = word[1:2].islower() and _SPEAKABLE.match(key)
    return as_word if is_plain_word or as_word == as_letters else None


@lru_cache(maxsize=4096)
def article_for_code(source: str) -> str | None:
    """The article before inline code, given as it is written in Markdown or reStructuredText."""
    code = _CODE_WORD.match(source)
    part = code and NAME_PART.match(code[1] or code[2])
    return article_for(part[0]) if part and len(part[0]) > 2 else None
