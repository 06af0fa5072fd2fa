"""What the checker reports, and what it can be told."""

from dataclasses import dataclass
from typing import Literal, get_args

Rule = Literal["misspelling", "confused-word", "word-form", "repeated-word", "dialect", "unknown-word"]
Dialect = Literal["en-US", "en-GB", "en-GB-oxendict", "en-CA", "en-AU"]
RULES: tuple[Rule, ...] = get_args(Rule)
DIALECTS: tuple[Dialect, ...] = get_args(Dialect)


@dataclass(frozen=True, slots=True)
class Finding:
    """`text` is `source[start:end]`, in code points. Each suggestion replaces exactly that range; best first."""

    start: int
    end: int
    text: str
    rule: Rule
    message: str
    suggestions: tuple[str, ...]
    sure: bool = False  # the first suggestion may be applied without asking


@dataclass(frozen=True, slots=True)
class SpellingOptions:
    dialect: Dialect | None = None
    words: frozenset[str] = frozenset()  # accepted in any case, and given as `lexling.text.words.fold` returns them
