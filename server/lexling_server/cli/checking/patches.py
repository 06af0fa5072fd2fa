"""A file's corrections as a unified diff. difflib would take quadratic time on many of them."""

import re
from collections.abc import Iterator
from io import BytesIO

from rapidfuzz.distance import Levenshtein, Opcode

_CONTEXT = 3


def patch_lines(name: bytes, before: bytes, after: bytes) -> Iterator[bytes]:
    if before == after:
        return
    old, new = BytesIO(before).readlines(), BytesIO(after).readlines()
    yield b"--- %b\n" % _quoted(b"a/" + name)
    yield b"+++ %b\n" % _quoted(b"b/" + name)
    for changes in _hunks(old, new):
        reached, end = max(changes[0].src_start - _CONTEXT, 0), min(changes[-1].src_end + _CONTEXT, len(old))
        new_start = changes[0].dest_start - (changes[0].src_start - reached)
        new_end = changes[-1].dest_end + (end - changes[-1].src_end)
        yield b"@@ -%d,%d +%d,%d @@\n" % (reached + 1, end - reached, new_start + 1, new_end - new_start)
        for change in changes:
            yield from _marked(b" ", old[reached : change.src_start])
            yield from _marked(b"-", old[change.src_start : change.src_end])
            yield from _marked(b"+", new[change.dest_start : change.dest_end])
            reached = change.src_end
        yield from _marked(b" ", old[reached:end])


def _hunks(old: list[bytes], new: list[bytes]) -> list[list[Opcode]]:
    hunks: list[list[Opcode]] = []
    for change in Levenshtein.opcodes(old, new, score_hint=1):
        if change.tag != "equal":
            if not hunks or change.src_start - hunks[-1][-1].src_end > 2 * _CONTEXT:
                hunks.append([])
            hunks[-1].append(change)
    return hunks


def _marked(mark: bytes, lines: list[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield mark + line.removesuffix(b"\n") + b"\n"
        if not line.endswith(b"\n"):
            yield b"\\ No newline at end of file\n"


def _quoted(name: bytes) -> bytes:
    """As git writes a name: in quotes if it must be escaped, and before a tab if it holds a space."""
    escaped = re.sub(rb'[\0-\x1f"\\]', lambda match: b"\\%03o" % ord(match[0]), name)
    return b'"%b"' % escaped if escaped != name else name + b"\t" * (b" " in name)
