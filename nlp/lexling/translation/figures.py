"""Figures as Chinese and Japanese write them. They count in ten thousands, which no word for word can render."""

import math
import re
import unicodedata
from decimal import Decimal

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


def in_digits(figure: str) -> str:
    """`33万` as `330,000`, and full-width digits as plain ones."""
    return _SCALED.sub(_value, unicodedata.normalize("NFKC", figure))
