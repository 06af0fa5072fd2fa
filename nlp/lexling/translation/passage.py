"""Translate the prose of a text, or of a part of it, and leave the rest as it is."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from lexling.errors import LexlingError
from lexling.markup.reader import read_prose
from lexling.text.cache import batches
from lexling.translation.detection import FEW_WORDS, detect, is_in_target, words_of
from lexling.translation.direction import direction
from lexling.translation.languages import Language, language, supported_languages
from lexling.translation.layout import with_titles_underlined
from lexling.translation.literals import is_linked_title
from lexling.translation.reading import sentences_of
from lexling.translation.sentence import AlignedWord, Sentence, translated
from lexling.translation.units import Stretch

CHARACTERS_AT_ONCE = 20_000
MOST_ALTERNATIVES = 20


@dataclass(frozen=True, slots=True)
class Translation:
    text: str
    source: str | None  # the language's code; None if there was nothing to translate
    target: str
    alternatives: tuple[str, ...]  # the next best, in order
    words: tuple[AlignedWord, ...]


Replacement = tuple[int, int, list[str]]  # a span of the source, and its renderings


def spliced(source: str, start: int, end: int, sentences: list[Replacement], spaced: bool) -> list[str]:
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


@dataclass(slots=True)
class _Draft:
    """One text on its way. Its first `indent` characters are set aside."""

    text: str
    format: str
    indent: int = 0
    sentences: list[Replacement] = field(default_factory=list)
    words: list[AlignedWord] = field(default_factory=list)
    source: str | None = None
    recognised: bool = False  # the language of some paragraph
    unrecognised: bool = False
    error: LexlingError | None = None

    def add(self, sentence: Sentence, aligned: bool) -> None:
        shift = self.indent
        self.sentences.append((sentence.start + shift, sentence.end + shift, sentence.renderings()))
        for word in sentence.aligned() if aligned else ():
            self.words.append(replace(word, start=word.start + shift, end=word.end + shift))

    def outcome(self, target: Language) -> Translation | LexlingError:
        if self.unrecognised and not self.recognised:
            return LexlingError(f"cannot tell the language of the text; {supported_languages()}")
        texts = spliced(self.text, 0, len(self.text), self.sentences, target.spaced)
        best, *others = (with_titles_underlined(text, self.text) for text in texts) if self.format == "rst" else texts
        words = sorted(self.words, key=lambda word: word.start)
        return self.error or Translation(best, self.source, target.code, tuple(others), tuple(words))


class Translator:
    """With no source language, or `auto`, it detects one for each paragraph, and leans towards the last that it saw."""

    def __init__(self, source: str | None, target: str, alternatives: int = 0, aligned: bool = False) -> None:
        if not 0 <= alternatives <= MOST_ALTERNATIVES:
            raise LexlingError(f"the number of alternatives must be from 0 to {MOST_ALTERNATIVES}")
        self._source, self._target = language(source) if source and source != "auto" else None, language(target)
        self._count, self._aligned, self._last = alternatives + 1, aligned, self._source
        if self._source and self._source is not self._target:
            direction(self._source, self._target)

    def _language_of(self, stretch: Stretch, draft: _Draft) -> Language | None:
        if self._source or not (words := words_of(stretch.text)):
            return self._source
        found = detect(words, self._last)
        draft.recognised |= found is not None
        draft.unrecognised |= found is None and len(words) > FEW_WORDS
        self._last = found or self._last
        return found

    def _translate(self, paragraphs: Iterable[tuple[_Draft, Stretch]]) -> Iterator[Sentence]:
        """Add paragraphs to their drafts, all those of a language together. Yields each sentence when it is done."""
        by_language = defaultdict(list)
        for draft, stretch in paragraphs:
            if (source := self._language_of(stretch, draft)) and source is not self._target:
                by_language[source].append((draft, stretch))
                draft.source = draft.source or source.code
        for source, own in by_language.items():
            try:
                way = direction(source, self._target)
            except LexlingError as error:
                for draft, _ in own:
                    draft.error = error
                continue
            drafts = {stretch.prose: draft for draft, stretch in own}
            found = sentences_of([stretch for _, stretch in own], source)
            for sentence in translated(way, [each for each in found if not is_in_target(each.units, way)], self._count):
                draft = drafts[sentence.original.stretch.prose]
                try:
                    draft.add(sentence, self._aligned)
                except LexlingError as error:
                    draft.error = error
                yield sentence

    def _run(self, drafts: Sequence[_Draft], progress: Callable[[int], None] = lambda _: None) -> None:
        paragraphs = []
        for draft in drafts:
            try:
                prose = read_prose(draft.text[draft.indent :], draft.format)
                wanted = (placed for placed in prose.paragraphs() if not is_linked_title(placed[1], prose))
                paragraphs += [(draft, Stretch(prose, *placed)) for placed in wanted]
            except LexlingError as error:
                draft.error = error
        waiting = iter(paragraphs)
        for batch in batches([stretch.text for _, stretch in paragraphs], CHARACTERS_AT_ONCE):
            for sentence in self._translate(islice(waiting, len(batch))):
                progress(sentence.end)

    def document(self, text: str, format: str, progress: Callable[[int], None] = lambda _: None) -> Translation:
        """`progress` is told how far into the text the work has come."""
        self._run([draft := _Draft(text, format)], progress)
        if isinstance(outcome := draft.outcome(self._target), LexlingError):
            raise outcome
        return outcome

    def lines(self, lines: Sequence[str]) -> list[Translation | LexlingError]:
        """Lines of plain text or Markdown, each by itself. Indentation does not make one code."""
        drafts = [_Draft(line, "markdown", len(line) - len(line.lstrip())) for line in lines]
        self._run(drafts)
        return [draft.outcome(self._target) for draft in drafts]
