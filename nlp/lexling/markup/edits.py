"""Changes to a source that respect its markup."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lexling.errors import LexlingError
from lexling.markup.directives import Lines, read_directives
from lexling.markup.formats import DOCUMENT_FORMATS, FORMATS
from lexling.markup.patterns import compiled
from lexling.markup.reader import LOOKAHEAD_BLOCKS, read_prose
from lexling.text.prose import Prose

_ESCAPES = {
    "latex": str.maketrans({mark: f"\\{mark}" for mark in "#$%&_"}),
    "html": str.maketrans({"&": "&amp;", "<": "&lt;"}),
    "typst": str.maketrans({mark: f"\\{mark}" for mark in "#$@_*"}),
}
_OWN_LINE_COMMENTS = ("rst", "asciidoc", "org", "commit")
_BLANK_LINE_BETWEEN = ("rst", "markdown", "mdx", "notebook")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def apply_edits(source: str, edits: Iterable[Edit]) -> str:
    """Of two edits that overlap, the one that starts later is left out."""
    parts: list[str] = []
    done = 0
    for start, end, text in sorted(edits):
        if start >= done:
            parts += source[done:start], text
            done = end
    return "".join([*parts, source[done:]])


def to_source(text: str, format: str) -> str:
    """A replacement, as it must be written in a file of this format."""
    if format == "notebook":
        return json.dumps(text, ensure_ascii=False)[1:-1]
    return text.translate(_ESCAPES.get(format, {}))


def is_plain(prose: Prose, start: int, end: int) -> bool:
    """Whether a range of the source is only text, so that replacing it destroys no markup."""
    if not (found := prose.locate(start)) or end <= start:
        return False
    base, paragraph, first = found
    if (last := paragraph.text_offset(end - base)) is None or last <= first:
        return False
    if paragraph.source_span(first, last) != (start - base, end - base):
        return False
    written, read = prose.source[start:end], paragraph.text[first:last]
    return written.split() == read.split() or written == to_source(read, prose.format)


def keeping_markup(written: str, word: str) -> tuple[str, ...]:
    """How to make one word of a repeated one, as in `the *the`, whose range holds one side of some markup."""
    if before := compiled(r"[^\W_]++ ++([^\w\s\\]++|_++|\\\w++\{|<\w[^<>]*+>)[^\W_]++").fullmatch(written):
        return (before[1] + word,)
    after = compiled(r"[^\W_]++(\S+) ++[^\W_]++").fullmatch(written)
    return (word + after[1],) if after else ()


def ignore_edits(prose: Prose, start: int, end: int) -> list[Edit]:
    """Insertions of comments that silence a finding, in order. Each way is tried, and must leave the prose alone."""
    scopes = _surroundings(prose, start), (0, prose)
    for edits in _ways_to_ignore(prose, start, end):
        for base, before in scopes:  # the whole document is read only if the change may reach past the surroundings
            moved = (Edit(edit.start - base, edit.end - base, edit.text) for edit in edits)
            try:
                after = read_prose(apply_edits(before.source, moved), prose.format, before)
            except LexlingError:  # it would break a notebook's JSON
                break
            is_contained = after.blocks[-1] is before.blocks[-1] and not any(block.unclosed for block in after.blocks)
            if is_contained or before is prose:
                shift = sum(len(edit.text) for edit in edits if edit.start <= start) - base
                if read_directives(after).silences(start + shift, end + shift) and _same_prose(before, after):
                    return edits
                break
    return []


def _surroundings(prose: Prose, offset: int) -> tuple[int, Prose]:
    """The blocks that a comment in this offset's block could change, as a document, and where that begins."""
    number = bisect_right(prose.starts, offset) - 1
    first, end = max(number - LOOKAHEAD_BLOCKS, 0), number + 1 + LOOKAHEAD_BLOCKS
    if len(prose.blocks) == 1 or any(block.unclosed for block in prose.blocks[:end]):
        return 0, prose
    lead = "\n\n" if first else ""  # so that nothing is taken for front matter
    source = lead + "".join(block.source for block in prose.blocks[first:end])
    return prose.starts[first] - len(lead), read_prose(source, prose.format)


def _same_prose(one: Prose, other: Prose) -> bool:
    def changed(prose: Prose, unchanged: Prose) -> list[tuple[str, list[str]]]:
        shared = set(unchanged.blocks)
        paragraphs = (paragraph for block in prose.blocks if block not in shared for paragraph in block.paragraphs)
        return [(paragraph.kind, paragraph.text.split()) for paragraph in paragraphs]

    return changed(one, other) == changed(other, one)


def _ways_to_ignore(prose: Prose, start: int, end: int) -> Iterator[list[Edit]]:
    source, format, lines = prose.source, prose.format, Lines(prose)

    def comment(name: str) -> str:
        return FORMATS[format].comment.replace("{}", f"lexling: {name}")

    def insert(position: int, text: str) -> Edit:
        position = max(position, source.startswith("\ufeff"))
        return Edit(position, position, text)

    def indentation(position: int) -> str:
        line = source[lines.start(position) : position + 1]
        return line[: len(line) - len(line.lstrip(" \t"))]

    found = prose.locate(start)
    if not found:
        return
    base, paragraph, _ = found
    first, last = (base + offset for offset in paragraph.source_span(0, len(paragraph.text)))
    line_end = compiled(r"\r\n?|\n").search(source, max(start - 10_000, 0))
    newline = line_end[0] if line_end else "\n"
    line_start = lines.start(start)
    if format not in _OWN_LINE_COMMENTS:
        # Before a hard line break, the border of a table or the end of a notebook's string.
        tail = " \t" + {"markdown": "\\|", "mdx": "\\|", "notebook": '",'}.get(format, "")
        line = source[line_start : lines.end(start)].rstrip(tail)
        yield [insert(line_start + len(line), f" {comment('ignore-line')}")]
        if format in DOCUMENT_FORMATS and format not in ("latex", "typst"):
            yield [insert(end, comment("ignore-line"))]
    if format == "notebook":
        return
    gap = newline * 2 if format in _BLANK_LINE_BETWEEN else newline
    if format in _BLANK_LINE_BETWEEN:  # in front matter
        yield [insert(line_start, f"{indentation(start)}# lexling: ignore-next-line{newline}")]
    if format != "rst" or line_start == lines.start(first):
        yield [insert(line_start, indentation(start) + comment("ignore-next-line") + gap)]
    block = prose.blocks[prose.starts.index(base)].source
    for begin, finish in (first, last), (base, base + len(block.rstrip())):
        indent = indentation(begin)
        yield [
            insert(lines.start(begin), indent + comment("off") + gap),
            insert(lines.end(finish), gap + indent + comment("on")),
        ]
