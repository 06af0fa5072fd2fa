"""Quotes a paragraph with its inline code put back."""

import re

from lexling.text.prose import Paragraph
from lexling.text.words import PLACEHOLDER

LONGEST_CODE = 80
# The marks that open the target of a Sphinx role are not part of its name.
_CODE = re.compile(r"(?::[\w:-]+:`[~!]?\.?|`+)([^`]+)`+|<(?:code|tt|kbd)>([^<]+)</\w+>|\\texttt\{([^{}]+)\}")


def written(source: str, base: int, paragraph: Paragraph, start: int, end: int | None, gap: str | None = None) -> str:
    """A span of a paragraph's text. Maths, addresses and long code stand as in the source, unless a `gap` is given."""
    parts = paragraph.text[start:end].split(PLACEHOLDER)
    for number, part in enumerate(parts[:-1]):
        start += len(part) + 1
        first, last = paragraph.source_span(start - 1, start)
        code = _CODE.fullmatch(source, base + first, base + last) if last - first <= LONGEST_CODE else None
        parts[number] += code[code.lastindex or 0] if code else gap or source[base + first : base + last].strip("`")
    return "".join(parts)
