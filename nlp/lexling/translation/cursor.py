"""What there is to translate at a cursor or in a selection. On plain English it finds nothing, and loads nothing."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexling.spelling.findings import SpellingOptions
from lexling.text.prose import Prose
from lexling.text.sentences import sentence_bounds
from lexling.text.tokens import has_cjk, tokenize
from lexling.text.words import fold, match_case
from lexling.translation.detection import detect, is_plainly_english, spaced_languages, words_of
from lexling.translation.direction import direction
from lexling.translation.installed import ENGLISH
from lexling.translation.languages import Language, language
from lexling.translation.lattice import Step
from lexling.translation.passage import spliced
from lexling.translation.reading import sentences_of
from lexling.translation.rendering import Renderer
from lexling.translation.senses import Context, ranked_senses
from lexling.translation.sentence import Sentence, translated
from lexling.translation.strays import is_false_friend, stray_languages
from lexling.translation.units import Original, Stretch, Unit, whole_word
from lexling.translation.words import Tag

WINDOW = 600  # characters on each side of the cursor in which its sentence is sought
LONGEST_SELECTION = 10_000
RENDERINGS, SENSES = 3, 6
COMMON_WORD = 3.5  # on Zipf's scale
REMEMBERED_SENTENCES = 16


class Suggestion(NamedTuple):
    """Translations of `source[start:end]`, best first."""

    start: int
    end: int
    source: Language
    target: Language
    renderings: list[str]


class _Place(NamedTuple):
    sentence: Stretch
    word: slice | None  # of the paragraph's text

    def sentences(self, source: Language) -> list[Original]:
        return sentences_of([self.sentence], source)


@lru_cache(4)
def _spans_at(text: str, cursor: int) -> tuple[slice, slice | None] | None:
    """The sentence and the word at a place in a paragraph."""
    low = max(cursor - WINDOW, 0)
    low = low and (text.find(" ", low, cursor) + 1 or low)
    if not len(tokens := tokenize([text[low : cursor + WINDOW]])):
        return None
    starts, ends, bounds = tokens.starts + low, tokens.ends + low, sentence_bounds(tokens)
    token = max(int(starts.searchsorted(cursor, "right")) - 1, 0)
    token -= bool(token and not tokens.is_word[token] and ends[token - 1] == cursor)
    number = bounds.searchsorted(token, "right")
    sentence = slice(int(starts[bounds[number - 1]]), int(ends[bounds[number] - 1]))
    touches = tokens.is_word[token] and starts[token] <= cursor <= ends[token]
    return sentence, slice(int(starts[token]), int(ends[token])) if touches else None


def _place(prose: Prose, offset: int) -> _Place | None:
    if (found := prose.locate(offset)) and (spans := _spans_at(found[1].text, found[2])):
        return _Place(Stretch(prose, found[0], found[1], spans[0]), spans[1])
    return None


@lru_cache(8)
def _foreign_language(text: str, around: str) -> Language | None:
    """The language of a text, unless it is English or none that is supported. The text around it breaks ties."""
    words = words_of(text)
    likely = _foreign_language(around, around) if around != text else None
    if not words or (not likely and is_plainly_english(words)):
        return None
    found = detect(words, likely)
    return found if found and found.code != ENGLISH else None


def _sides(stretch: Stretch, target: str, before: str = "") -> tuple[Language, Language] | None:
    """Foreign text goes into English, and English into the target language."""
    start, stop = max(stretch.span.start - WINDOW // 2, 0), stretch.span.stop + WINDOW // 2
    if source := _foreign_language(stretch.text, before + stretch.paragraph.text[start:stop]):
        return source, language(ENGLISH)
    return None if target == ENGLISH else (language(ENGLISH), language(target))


class Suggester:
    """One for each document. It remembers the sentences that it translated last."""

    def __init__(self) -> None:
        self._sentences: dict[tuple[object, ...], Sentence] = {}

    def _translated(self, source: Language, target: Language, original: Original) -> Sentence:
        start, end = original.units[0].start, original.units[-1].end
        key = (source, target, start, original.stretch.prose.source[start:end])
        if key not in self._sentences:
            if len(self._sentences) >= REMEMBERED_SENTENCES:
                del self._sentences[next(iter(self._sentences))]
            self._sentences[key] = next(translated(direction(source, target), [original], RENDERINGS))
        return self._sentences[key]

    def stray_word(self, prose: Prose, offset: int, options: SpellingOptions, asked: bool = False) -> Suggestion | None:
        """English for a foreign word in an English sentence; if the writer has `asked`, even for one such as `casa`."""
        if not (place := _place(prose, offset)) or not place.word:
            return None
        word = place.sentence.paragraph.text[place.word]
        if fold(word) in options.words or not (sources := _languages_of(word, asked)):
            return None
        return None if _sides(place.sentence, ENGLISH) else _stray_senses(place, sources, offset)

    def word(self, prose: Prose, offset: int, target: str) -> Suggestion | None:
        """The senses of the word at an offset, ranked for its sentence."""
        if not (place := _place(prose, offset)) or not place.word or not (sides := _sides(place.sentence, target)):
            return None
        for original in place.sentences(sides[0]):
            if span := _word_at(original.units, offset, sides[0]):
                return _suggestion(original.units, span, *sides, self._translated(*sides, original).senses(span))
        return None

    def sentence(self, prose: Prose, offset: int, target: str) -> Suggestion | None:
        if (place := _place(prose, offset)) and (sides := _sides(place.sentence, target)) and sides[1].spaced:
            for original in place.sentences(sides[0])[:1]:
                if sum(unit.is_word for unit in original.units) > 1:
                    found = self._translated(*sides, original)
                    return Suggestion(found.start, found.end, *sides, found.renderings())
        return None

    def selection(
        self, prose: Prose, span: tuple[int, int], target: str, checkpoint: Callable[[], None]
    ) -> Suggestion | None:
        """Paragraphs in another language than the first that needs translating stay as they are."""
        if span[1] - span[0] > LONGEST_SELECTION:
            return None
        sides, stretches, before = None, [], ""
        for stretch in _selected(prose, *span):
            checkpoint()
            found, before = _sides(stretch, target, before), stretch.paragraph.text[-WINDOW // 2 :] + " "
            if found and found[1].spaced and found == (sides := sides or found):
                stretches.append(stretch)
        if not sides:
            return None
        every, sentences = sentences_of(stretches, sides[0]), []
        if sum(unit.is_word for _, units in every for unit in units) < 2:  # a single word has its senses
            return None
        for sentence in translated(direction(*sides), every, RENDERINGS):
            checkpoint()
            sentences.append((sentence.start, sentence.end, sentence.renderings()))
        start, end = min(each[0] for each in sentences), max(each[1] for each in sentences)
        return Suggestion(start, end, *sides, spliced(prose.source, start, end, sentences, True))


def _selected(prose: Prose, start: int, end: int) -> Iterator[Stretch]:
    """The whole tokens of each paragraph that lie in a range of the source."""
    for number in range(max(bisect_right(prose.starts, start) - 1, 0), bisect_right(prose.starts, end)):
        base = prose.starts[number]
        for paragraph in (p for p in prose.blocks[number].paragraphs if p.text):
            places = range(len(paragraph.text))
            first = bisect_left(places, start - base, key=lambda n: paragraph.source_span(n, n + 1)[0])
            last = bisect_right(places, end - base, key=lambda n: paragraph.source_span(n, n + 1)[1])
            if paragraph.text[first:last].strip():
                yield Stretch(prose, base, paragraph, slice(first, last))


def _word_at(units: Sequence[Unit], offset: int, source: Language) -> range | None:
    touched = [place for place, unit in enumerate(units) if unit.is_word and unit.start <= offset <= unit.end]
    return whole_word(units, touched[-1], source) if touched else None


def _suggestion(
    units: Sequence[Unit], span: range, source: Language, target: Language, senses: list[str]
) -> Suggestion | None:
    first = units[span.start]
    if first.shown.isupper() or not any(unit.is_word for unit in units[: span.start]):
        senses = [match_case(sense, first.shown) for sense in senses]
    return Suggestion(first.start, units[span[-1]].end, source, target, senses[:SENSES]) if senses else None


def _languages_of(word: str, asked: bool) -> list[Language]:
    if has_cjk(word):
        return list(filter(None, [detect([word])]))
    if asked and is_false_friend(word):
        return [each for each in spaced_languages()[1:] if each.words.frequency(fold(word)) >= COMMON_WORD]
    return [language(code) for code in stray_languages([word])[0]]


def _stray_senses(place: _Place, sources: list[Language], offset: int) -> Suggestion | None:
    english, ranked, best = language(ENGLISH), [], None
    for source in reversed(sources):
        way = direction(source, english)
        for _, units in place.sentences(source):
            if not (span := _word_at(units, offset, source)):
                continue
            keys, first = [unit.key for unit in units], units[span.start]
            if first.shown[0].isupper() and source.words.tags(first.key) & Tag.PERSON:
                return None
            phrase, renderer = tuple(keys[span.start : span.stop]), Renderer(way, units, place.sentence.prose.format)
            senses = ranked_senses(way, phrase, Context(keys[: span.start], keys[span.stop :]))
            frequency = source.words.frequency(first.key)
            if senses and way.glossary.candidates(phrase).phrases[0] != phrase:  # or else English has the word too
                ranked += [(s + frequency, renderer.phrase(Step(span.start, span.stop, words))) for s, words in senses]
                best = (units, span, source, english)
    return best and _suggestion(*best, list(dict.fromkeys(text for _, text in sorted(ranked, reverse=True))))
