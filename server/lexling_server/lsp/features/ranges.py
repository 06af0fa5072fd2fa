"""The part of a document that a request for a range is about."""

from bisect import bisect_right

from lexling.text.prose import Paragraph, Prose


def paragraphs_in(prose: Prose, start: int, end: int) -> list[tuple[int, Paragraph]]:
    """The paragraphs that touch a span of the source, each after the start of its block."""
    blocks = slice(max(bisect_right(prose.starts, start) - 1, 0), bisect_right(prose.starts, end))
    return [
        (base, it)
        for base, block in zip(prose.starts[blocks], prose.blocks[blocks], strict=True)
        for it in block.paragraphs
        if it.text and base + it.source_starts[0] <= end and base + it.source_ends[-1] >= start
    ]
