"""Reuse of per-paragraph results between the versions of one document."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

Result = TypeVar("Result")
BATCH_CHARACTERS = 50_000


def batches(texts: Sequence[str], characters: int = BATCH_CHARACTERS) -> Iterator[Sequence[str]]:
    """Runs of texts that are large enough for numpy and small enough for memory and for cancelling."""
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text)
        if size >= characters or end == len(texts):
            yield texts[start:end]
            start, size = end, 0


class ParagraphCache(Generic[Result]):
    """Remembers an analysis of the paragraphs last asked for, and runs it in batches on new ones."""

    def __init__(self, analyze: Callable[[Sequence[str]], Sequence[Result]]) -> None:
        self._analyze = analyze
        self._results: dict[str, Result] = {}

    def results(self, texts: Sequence[str], checkpoint: Callable[[], None] = lambda: None) -> list[Result]:
        """One result a text. `checkpoint` runs before each batch and may raise to cancel; finished work is kept."""
        known = self._results
        for batch in batches(list(dict.fromkeys(text for text in texts if text not in known))):
            checkpoint()
            known.update(zip(batch, self._analyze(batch), strict=True))
        results = [known[text] for text in texts]
        if len(known) > len(texts) + 64:
            self._results = dict(zip(texts, results, strict=True))
        return results
