"""Facts about one token's text: its kind, its normal form and its case."""

import unicodedata
from enum import IntEnum

import regex

PLACEHOLDER = "\ufffc"
NUMBER_KEY = "<num>"
CJK_LETTERS = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ〆"
INVISIBLE = "\u00ad\u200c\u200d\u2060"

_PLAIN_FORMS = str.maketrans("’‘ʼ“”‐‑", "'''\"\"--", INVISIBLE)
_KINDS = regex.compile(
    rf"(?P<CJK>[{CJK_LETTERS}].*)"
    r"|(?P<WORD>\p{L}[\p{L}\p{M}']*+|(?:\p{L}\.){2,}+)"
    r"|(?P<NUMBER>\d[\d.,:]*+)"
    rf"|(?P<CODE>{PLACEHOLDER}.*|.*[\p{{L}}\p{{N}}].*)"
)


class Kind(IntEnum):
    WORD = 0
    NUMBER = 1
    CODE = 2  # identifiers, paths, URLs, versions, and the placeholder for inline code or maths
    PUNCTUATION = 3
    CJK = 4


def normalize(text: str) -> str:
    """Composed accents, straight quotes and no invisible characters. Case is kept."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN_FORMS))


def fold(text: str) -> str:
    """The form in which words are compared and looked up."""
    return normalize(text).lower()


def accent_spellings(text: str) -> set[str]:
    """With composed and with decomposed accents, for searching text that has not been normalised."""
    return {unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text)}


def is_latin(word: str) -> bool:
    """Whether a normalised word is written in Latin letters alone."""
    return word.isascii() or all(letter < "\u0370" or "\u1e00" <= letter < "\u1f00" for letter in word)


def kind_of(token: str) -> Kind:
    if token.isascii() and token.isalpha():
        return Kind.WORD
    match = _KINDS.fullmatch(normalize(token))
    return Kind[match.lastgroup] if match and match.lastgroup else Kind.PUNCTUATION


def model_key(token: str, kind: int) -> str:
    """What a language model sees of a token: all numbers are alike, and so is all code."""
    if kind == Kind.CODE:
        return PLACEHOLDER
    return NUMBER_KEY if kind == Kind.NUMBER else fold(token)


def match_case(word: str, original: str) -> str:
    """`word` with the capitals of the text that it replaces. A name keeps its own capitals."""
    if len(original) > 1 and original.isupper():
        return word.upper()
    return word[:1].upper() + word[1:] if original[:1].isupper() and word[:2].lower() == word[:2] else word
