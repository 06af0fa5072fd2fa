"""How the tables see a token. Training and translation share these rules."""

import unicodedata
from collections.abc import Collection

import regex

from lexling.text.words import NUMBER_KEY, PLACEHOLDER, Kind, model_key, normalize

# Every question begins with this key in every language, so that tables and language models see it coming.
QUESTION = "¿"
INVERTED_MARKS = {"?": "¿", "!": "¡"}
HYPHEN, DASH, QUOTE = "-", "—", '"'
# Marks that are translated like words. All others stay where they are.
MOVABLE_MARKS = frozenset([",", ".", "?", "!", HYPHEN, QUESTION])
ARTICLES = ("the", "a", "an")
LITERALS = (NUMBER_KEY, PLACEHOLDER)

_MARKS = {"。": ".", "｡": ".", "、": ",", "､": ",", "・": "·", "…": "...", "【": "[", "】": "]"} | dict.fromkeys(
    "«»„「」『』《》", QUOTE
)
_ELISION = regex.compile(r"(\p{L}+['’ʼ])([\p{L}\ufffc].*)")


def key_of(form: str, kind: int, language: str) -> str:
    if kind == Kind.CJK:
        from lexling.cjk.dictionary import dictionary_key

        return dictionary_key(form, language)
    key = model_key(form, kind)
    return _MARKS.get(key) or unicodedata.normalize("NFKC", key) if kind == Kind.PUNCTUATION else key


def split_elision(form: str, elisions: Collection[str] | None = None) -> list[str]:
    """`l'homme` as `l'` and `homme`, if `l'` is among the elisions. None allows any."""
    match = None if form.isalpha() else _ELISION.fullmatch(form)
    return list(match.groups()) if match and (elisions is None or normalize(match[1]).lower() in elisions) else [form]


def is_word(key: str) -> bool:
    return key[:1].isalpha()


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))
