"""What the models know of single characters: their type, and the plain character that each stands for."""

from enum import IntEnum

from lexling.arrays import Array
from lexling.models.hashing import code_points
from lexling.models.store import Model

TABLE_SIZE = 0x33480  # just past the last ideograph; later code points share the table's last entry
NUMERALS = "〇零一二三四五六七八九十百千万萬亿億兆两兩"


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


def is_number(word: str) -> bool:
    """Whether a word ends as a number does, in digits or in characters."""
    return bool(word) and (word[-1].isdigit() or all(c in NUMERALS or c in "0123456789.,第数數几幾何" for c in word))


class Characters:
    def __init__(self, model: Model) -> None:
        self._types, self._shifts = model["types"], model["shifts"]

    def types(self, codes: Array) -> Array:
        return self._types.take(codes, mode="clip")

    def _plain(self, codes: Array) -> Array:
        plain: Array = codes + self._shifts.take(codes, mode="clip")
        return plain

    def plain(self, text: str) -> str:
        """Each character in its usual width and, for Chinese, simplified."""
        return text_of(self._plain(code_points(text)))

    def symbols(self, codes: Array) -> Array:
        """The characters as the segmenter sees them: plain, with all digits alike, and all other scripts' letters."""
        types, symbols = self.types(codes), self._plain(codes)
        symbols[types == Type.LETTER], symbols[types == Type.DIGIT] = ord("a"), ord("0")
        return symbols

    def fold(self, text: str) -> str:
        return text_of(self.symbols(code_points(text)))
