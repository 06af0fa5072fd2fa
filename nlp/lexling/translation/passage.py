"""Translate the prose of a text, or of a part of it, and leave the rest as it is."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lexling.errors import LexlingError
from lexling.markup.reader import read_prose
from lexling.text.prose import Paragraph, Prose
from lexling.translation.detection import FEW_WORDS, detect, words_of
from lexling.translation.direction import direction
from lexling.translation.languages import Language, language, supported_languages
from lexling.translation.sentence import AlignedWord, Sentence
from lexling.translation.units import sentences_of

MOST_ALTERNATIVES = 20


@dataclass(frozen=True, slots=True)
class Translation:
    text: str
    source: str | None  # the language's code; None if there was nothing to translate
    target: str
    alternatives: tuple[str, ...]  # the next best, in order
    words: tuple[AlignedWord, ...]


def spliced(source: str, start: int, end: int, sentences: list[tuple[int, int, list[str]]], spaced: bool) -> list[str]:
    """`source[start:end]` with each span replaced by its best rendering, then by its second best, and so on."""
    texts = []
    for rank in range(max((len(renderings) for _, _, renderings in sentences), default=1)):
        parts, reached = [], start
        for first, last, renderings in sorted(sentences):
            if first >= reached:  # a footnote inside a sentence has been copied with it
                gap = source[reached:first] or " " * (spaced and reached > start)
                parts += [gap, renderings[rank if rank < len(renderings) else 0]]
                reached = last
        texts.append("".join(parts) + source[reached:end])
    return list(dict.fromkeys(texts))


class Translator:
    """Without a source language it detects one for each paragraph, and leans towards the last that it saw."""

    def __init__(self, source: str | None, target: str, alternatives: int = 0, aligned: bool = False) -> None:
        if not 0 <= alternatives <= MOST_ALTERNATIVES:
            raise LexlingError(f"the number of alternatives must be from 0 to {MOST_ALTERNATIVES}")
        self._source, self._target = language(source) if source else None, language(target)
        self._count, self._aligned, self._last = alternatives + 1, aligned, self._source
        if self._source and self._source is not self._target:
            direction(self._source, self._target)

    def _language_of(self, text: str) -> Language | None:
        if self._source or not (words := words_of(text)):
            return self._source
        found = detect(words, self._last)
        if found is None and len(words) > FEW_WORDS:
            raise LexlingError(f"cannot tell the language of the text; {supported_languages()}")
        self._last = found or self._last
        return found

    def _sentences(self, prose: Prose, offset: int, paragraph: Paragraph) -> Iterator[Sentence]:
        if (source := self._language_of(paragraph.text)) and source is not self._target:
            for units in sentences_of(prose, offset, paragraph, source, slice(0, None)):
                yield Sentence(direction(source, self._target), units, prose.format, self._count)

    def document(self, text: str, format: str, progress: Callable[[int], None] = lambda _: None) -> Translation:
        """`progress` is told how far into the text the work has come."""
        prose, sentences, source = read_prose(text, format), [], None
        words: list[AlignedWord] = []
        for offset, paragraph in prose.paragraphs():
            for sentence in self._sentences(prose, offset, paragraph):
                sentences.append((sentence.start, sentence.end, sentence.renderings()))
                words += sentence.aligned() if self._aligned else ()
                source = source or sentence.direction.source.code
                progress(sentence.end)
        best, *others = spliced(text, 0, len(text), sentences, self._target.spaced)
        return Translation(best, source, self._target.code, tuple(others), tuple(words))

    def line(self, text: str) -> Translation:
        """A line of plain text or Markdown by itself. Its indentation does not make it code."""
        indent = text[: len(text) - len(text.lstrip())]
        found = self.document(text[len(indent) :], "markdown")
        words = (AlignedWord(w.start + len(indent), w.end + len(indent), w.text, w.translation) for w in found.words)
        others = tuple(indent + other for other in found.alternatives)
        return Translation(indent + found.text, found.source, found.target, others, tuple(words))
