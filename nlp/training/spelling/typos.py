"""Real mistakes with their corrections."""

from dataclasses import dataclass
from pathlib import Path

from training.sources import read_records

# The n-gram model has read these projects' corrected text, so their mistakes are too easy in context.
SEEN_BY_LANGUAGE_MODELS = ("python/peps", "rust-lang/book")


@dataclass(frozen=True)
class Typo:
    repo: str
    format: str
    text: str
    start: int
    end: int
    wrong: str
    right: str
    kind: str


def read_typos(data: Path, name: str) -> list[Typo]:
    records = read_records(data / "spelling" / f"{name}.jsonl.xz")
    return [Typo(**{key: value for key, value in record.items() if key != "commit"}) for record in records]
