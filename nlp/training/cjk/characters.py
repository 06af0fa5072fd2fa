"""Build the tables of `lexling.cjk.characters`."""

import unicodedata
from collections import Counter, defaultdict
from functools import cache

import numpy as np
import regex

from lexling.arrays import Array
from lexling.cjk.characters import NUMERALS, TABLE_SIZE, Type, text_of
from lexling.text.words import CJK_LETTERS
from training.cjk.sources import read_cedict, read_jieba

_TYPE_PATTERNS = {  # later ones win
    Type.LETTER: r"\p{L}",
    Type.DIGIT: r"\d",
    Type.PERCENT: "[%％]",
    Type.SPACE: r"[\s\x1c-\x1f]",
    Type.HAN: f"[{CJK_LETTERS}]",
    Type.HIRAGANA: r"\p{Hiragana}",
    Type.KATAKANA: r"\p{Katakana}",
    Type.LONG_VOWEL: "[ーｰ]",
    Type.HAN_NUMERAL: f"[{NUMERALS}]",
    Type.VOICED_MARK: "[\u3099ﾞ]",
    Type.SEMI_VOICED_MARK: "[\u309aﾟ]",
}


@cache
def simplifications() -> dict[str, str]:
    """Each character that simplified Chinese mostly writes otherwise, and how it does."""
    written: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for entry in read_cedict():
        for traditional, simplified in zip(entry.traditional, entry.simplified, strict=True):
            written[traditional][simplified] += 1
    usual = {old: counts.most_common(1)[0][0] for old, counts in written.items()} | {"著": "着"}
    return {old: usual.get(new, new) for old, new in usual.items() if old != new}


def _name_characters() -> tuple[set[str], set[str]]:
    """The characters that mostly spell foreign names, and the usual surnames."""
    everywhere, in_names = Counter[str](), Counter[str]()
    for entry in read_cedict():
        everywhere.update(entry.simplified)
        if entry.is_name and len(entry.syllables) > 2 and "".join(entry.syllables[1:]).islower():
            in_names.update(entry.simplified[:-1])
    phonetic = {letter for letter, count in in_names.items() if count >= max(5, 0.25 * everywhere[letter])}
    people = Counter(word[0] for word, (_, part) in read_jieba().items() if part == "nr" and len(word) == 3)
    surnames = {entry.simplified for entry in read_cedict() if entry.senses[0].startswith("surname")}
    return phonetic, {letter for letter in surnames if people[letter] >= 60}


def build_characters(language: str) -> dict[str, Array]:
    codes = np.arange(TABLE_SIZE, dtype=np.uint32)
    everything, types, symbols = text_of(codes), np.zeros(TABLE_SIZE, np.uint8), codes.copy()
    for kind, pattern in _TYPE_PATTERNS.items():
        for run in regex.finditer(f"{pattern}+", everything):
            types[run.start() : run.end()] = kind
    for code, character in enumerate(everything):
        if len(plain := unicodedata.normalize("NFKC", character)) == 1 and ord(plain) < TABLE_SIZE:
            symbols[code] = ord(plain)
    if language == "zh":
        simplified = codes.copy()
        simplified[list(map(ord, simplifications()))] = list(map(ord, simplifications().values()))
        symbols = np.where(types >= Type.HAN, simplified[symbols], symbols)
        for kind, letters in zip((Type.HAN_PHONETIC, Type.HAN_SURNAME), _name_characters(), strict=True):
            types[(types == Type.HAN) & np.isin(symbols, list(map(ord, letters)))] = kind
    return {"types": types, "shifts": symbols - codes}
