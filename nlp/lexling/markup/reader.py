"""Turns a source text into prose."""

import re

from lexling.text.prose import Block, Paragraph, Prose


def read_prose(source: str, format: str, previous: Prose | None = None) -> Prose:
    spans = [match.span() for match in re.finditer(r"\S.*(?:\n[ \t]*\S.*)*", source)]
    return Prose(source, format, [Block(source, [Paragraph(source[a:b], [0], [a], [b]) for a, b in spans])], [0])
