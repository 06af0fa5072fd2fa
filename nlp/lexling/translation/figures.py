"""Figures as Chinese and Japanese write them. They count in ten thousands, which no word for word can render."""

import math
import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from lexling.text.words import NUMBER_KEY

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
SCALES = frozenset(["hundred", "thousand", "million", "billion", "trillion"])
_MONTH_KEYS = [f"{numeral}月" for numeral in (*"一二三四五六七八九十", "十一", "十二")]
_DIGITS = r"\d[\d,]{0,20}(?:\.\d{1,20})?"
_SCALED = re.compile(rf"(?<![\d.,\-–])(?:{_DIGITS} ?[百千万萬亿億兆]{{1,3}}){{1,6}}(?:\d{{1,4}}(?![\d.]))?")
_TERM = re.compile(r"([\d,.]+) ?([^\d ]*)")


def _value(match: re.Match[str]) -> str:
    terms: list[Decimal] = []
    for digits, letters in _TERM.findall(match[0]):
        scale = math.prod(int(unicodedata.numeric(letter)) for letter in letters)
        smaller = [term for term in terms if term < scale]  # 3千5百万 is 3,500 times ten thousand
        outer = int(unicodedata.numeric(letters[-1])) if letters else 1
        terms = [*terms[: len(terms) - len(smaller)], sum(smaller) * outer + Decimal(digits.replace(",", "")) * scale]
    return f"{Decimal(sum(terms)).normalize():,f}"


def is_scaled_figure(token: str) -> bool:
    return bool(_SCALED.fullmatch(token))


def month_key(figure: str, after: str) -> str:
    """`5` before `月` as the word for May, or else nothing. The tables see all figures alike."""
    is_month = after in ("月", "月份") and len(figure) <= 2 and figure.isdecimal() and 1 <= int(figure) <= 12
    return _MONTH_KEYS[int(figure) - 1] if is_month else ""


def invents_a_figure(phrase: Sequence[str], english: Sequence[str]) -> bool:
    """Whether a translation holds a month or a scale that came from the figures of the training text."""
    is_date = not {"月", "日", NUMBER_KEY}.isdisjoint(phrase)
    suspect = any(word in SCALES or (is_date and word in MONTHS) for word in english)
    return suspect and not any(map(str.isnumeric, "".join(phrase)))


def in_digits(figure: str) -> str:
    """`33万` as `330,000`, and full-width digits as plain ones."""
    return _SCALED.sub(_value, unicodedata.normalize("NFKC", figure))
