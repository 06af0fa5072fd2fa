"""Arguments that several functions of the API take."""

from collections.abc import Iterable

from lexling.errors import LexlingError


def at_least_one(name: str, value: int) -> int:
    if value < 1:
        raise LexlingError(f"the {name} must be at least 1, not {value}")
    return value


def word_list(words: Iterable[str]) -> list[str]:
    """A lone string stands for its words, not for its letters."""
    return words.split() if isinstance(words, str) else list(words)
