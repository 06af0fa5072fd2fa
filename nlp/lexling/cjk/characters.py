"""What the models know of single characters: their type, and the plain character that each stands for."""

from enum import IntEnum

import numpy as np

from lexling.arrays import Array
from lexling.models.hashing import code_points
from lexling.models.store import Model

TABLE_SIZE = 0x33480  # just past the last ideograph; later code points share the table's last entry


class Type(IntEnum):
    """Those from HIRAGANA on are the letters between which a word may end."""

    OTHER = 0
    SPACE = 1
    VOICED_MARK = 2
    SEMI_VOICED_MARK = 3
    LETTER = 4
    DIGIT = 5
    PERCENT = 6
    HIRAGANA = 7
    KATAKANA = 8
    LONG_VOWEL = 9
    HAN = 10
    HAN_NUMERAL = 11
    HAN_PHONETIC = 12  # mostly spells foreign names
    HAN_SURNAME = 13


def text_of(codes: Array) -> str:
    return codes.astype("<u4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


class Characters:
    """Symbols make widths, cases and digits alike; for Chinese, traditional and simplified characters too."""

    def __init__(self, model: Model) -> None:
        self._types, self._shifts = model["types"], model["shifts"]

    def types(self, codes: Array) -> Array:
        return self._types.take(codes, mode="clip")

    def symbols(self, codes: Array) -> Array:
        symbols: Array = codes + self._shifts.take(codes, mode="clip")
        return symbols

    def fold(self, text: str) -> str:
        return text_of(self.symbols(code_points(text)))
