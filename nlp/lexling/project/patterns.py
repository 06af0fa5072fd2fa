"""Patterns in the syntax of .gitignore. The library behind them is slow to import, so it loads on first use."""

from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


@lru_cache(maxsize=4096)
def _compiled(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns)


def is_valid(pattern: str) -> bool:
    import re

    try:
        _compiled((pattern,))
    except (ValueError, re.error):
        return False
    return True


def verdict(patterns: tuple[str, ...], relative: str) -> bool | None:
    """True if the patterns match a path, False if a `!` pattern does, else None. A folder's path ends in a slash."""
    return _compiled(patterns).check_file(relative).include if patterns else None
