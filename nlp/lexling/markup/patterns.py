"""Regular expressions are kept as strings, and compiled when a document first needs them."""

import re
from functools import lru_cache

Match = re.Match[str]

BLANK_LINES = r"(?:[ \t]*+\n)*+"
BLANK_LINE = r"\n[ \t]*+$"
# The lines from here to the next blank one.
CHUNK = r".*+(?:\n(?![ \t]*+$).*+)*+"


@lru_cache(maxsize=2048)
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


def lines_until(interruption: str) -> str:
    """A pattern for the rest of this line, and the lines after it up to a blank or an interrupting one."""
    return rf".*+(?:\n(?![ \t]*+(?:$|{interruption})).*+)*+"


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


def width(indentation: str, tab: int = 4) -> int:
    return len(indentation.expandtabs(tab))
