"""The largest input that is read. Below these limits, time and memory grow linearly."""

from lexling.errors import LimitError

MAX_CHARACTERS = 30_000_000
MAX_PARAGRAPH = 2_000_000
MAX_MARKS = 500_000  # each takes time and memory, and may add nothing to the paragraph
MAX_NESTING = 200
# Pygments is slow on long lines, and code past these is generated anyway.
MAX_CODE_CHARACTERS = 2_000_000
MAX_CODE_LINE = 20_000
# Some of its lexers also take quadratic time on broken code. Real code takes about a second a megabyte.
MAX_LEXING_SECONDS = 20.0


def check_size(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise LimitError(f"the text has {characters:,} characters; the limit is {MAX_CHARACTERS:,}")


def check_paragraph(characters: int) -> None:
    if characters > MAX_PARAGRAPH:
        raise LimitError(f"a line or paragraph has more than {MAX_PARAGRAPH:,} characters, which is the limit")


def too_many_marks() -> LimitError:
    return LimitError(f"a line or paragraph has more than {MAX_MARKS:,} pieces of markup, which is the limit")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise LimitError(f"the markup is nested more than {MAX_NESTING} levels deep, which is the limit")


def check_source_code(text: str) -> None:
    if len(text) > MAX_CODE_CHARACTERS:
        raise LimitError(f"the source code has {len(text):,} characters; the limit is {MAX_CODE_CHARACTERS:,}")
    if (longest := max(map(len, text.split("\n")))) > MAX_CODE_LINE:
        raise LimitError(f"a line of source code has {longest:,} characters; the limit is {MAX_CODE_LINE:,}")


def check_lexing_time(seconds: float, characters: int) -> None:
    if seconds > min(2 + characters / 50_000, MAX_LEXING_SECONDS):
        raise LimitError("finding the comments takes too long; the code may have strings or comments that never close")
