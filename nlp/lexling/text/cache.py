"""Reuse of results: by paragraph between the versions of one document, and by word between all texts."""

from collections.abc import Callable, Iterator, Sequence, Sized
from typing import Generic, TypeVar

import numpy as np

from lexling.arrays import Array

Item = TypeVar("Item", bound=Sized)
Result = TypeVar("Result")
BATCH_CHARACTERS = 50_000
MOST_FORMS, LONGEST_FORM = 5000, 40


def batches(texts: Sequence[Item], characters: int = BATCH_CHARACTERS) -> Iterator[Sequence[Item]]:
    """Runs of texts that are large enough for numpy and small enough for memory and for cancelling."""
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text)
        if size >= characters or end == len(texts):
            yield texts[start:end]
            start, size = end, 0


class ParagraphCache(Generic[Result]):
    """Remembers an analysis of the paragraphs last asked for, and runs it in batches on new ones."""

    def __init__(self, analyze: Callable[[Sequence[str]], Sequence[Result]], spare: int = 64) -> None:
        """Up to `spare` earlier results are kept too."""
        self._analyze, self._spare = analyze, spare
        self._results: dict[str, Result] = {}

    def results(self, texts: Sequence[str], checkpoint: Callable[[], None] = lambda: None) -> list[Result]:
        """One result a text. `checkpoint` runs before each batch and may raise to cancel; finished work is kept."""
        known = self._results
        for batch in batches(list(dict.fromkeys(text for text in texts if text not in known))):
            checkpoint()
            known.update(zip(batch, self._analyze(batch), strict=True))
        results = [known[text] for text in texts]
        if len(known) > len(texts) + self._spare:
            self._results = dict(zip(texts, results, strict=True))
        return results


class FormMemo(dict[str, Result]):
    """Remembers a small fact about each token's text. Most of a paragraph's words have been met before."""

    def __init__(self, work_out: Callable[[str], Result]) -> None:
        self._work_out = work_out

    def __missing__(self, form: str) -> Result:
        if len(self) >= MOST_FORMS:
            self.clear()
        result = self._work_out(form)
        if len(form) <= LONGEST_FORM:
            self[form] = result
        return result

    def array(self, forms: Sequence[str], dtype: type) -> Array:
        return np.fromiter(map(self.__getitem__, forms), dtype, len(forms))
