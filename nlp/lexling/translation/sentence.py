"""One sentence in translation: its best renderings, its words' senses and its word-by-word view."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, islice

from lexling.errors import LexlingError
from lexling.text.cache import batches
from lexling.translation.decoder import decode
from lexling.translation.direction import Direction
from lexling.translation.interlinear import word_by_word
from lexling.translation.keys import QUESTION
from lexling.translation.lattice import Step
from lexling.translation.layout import with_safe_quotes
from lexling.translation.rendering import Renderer
from lexling.translation.senses import Context, ranked_senses
from lexling.translation.table import LONGEST_PHRASE, Phrase
from lexling.translation.units import Original, Unit, parts_of
from lexling.translation.words import FUNCTION_WORD

PATHS_PER_RENDERING = 60
CONTEXT_WORDS = 30
UNITS_AT_ONCE = 1_000


@dataclass(frozen=True, slots=True)
class AlignedWord:
    """A word or a fixed phrase, at `start:end` in the source, and what it means there; "" if it has no counterpart."""

    start: int
    end: int
    text: str
    translation: str


def _varied(direction: Direction, translations: Iterable[list[Step]], count: int) -> list[list[Step]]:
    """The best translations, first those that replace a word that carries meaning, rather than add or omit one."""
    frequency = direction.target.words.frequency
    by_content: dict[frozenset[str], list[Step]] = {}
    by_words: dict[Phrase, list[Step]] = {}
    for steps in islice(translations, PATHS_PER_RENDERING * count):
        if (words := tuple(_words(steps))) not in by_words:
            by_words[words] = steps
            content = frozenset(word for word in words if frequency(word) < FUNCTION_WORD)
            if not any(content <= earlier or content >= earlier for earlier in by_content):
                by_content[content] = steps
        if len(by_content) == count:
            break
    varied = list(by_content.values())
    return (varied + [steps for steps in by_words.values() if steps not in varied])[:count]


def _looked_up(direction: Direction, units: Sequence[Unit], count: int) -> list[list[Step]]:
    """A word by itself needs its senses, and no grammar around it. A sentence gets none."""
    words = [place for place, unit in enumerate(units) if unit.is_word]
    start, end = (words[0], words[-1] + 1) if words else (0, 0)
    if end - start > LONGEST_PHRASE or any(unit.after_markup for unit in units[start + 1 : end]):
        senses = []
    else:
        senses = ranked_senses(direction, tuple(unit.key for unit in units[start:end])) if words else []
    if not senses and len(words) > 1:
        return []
    kept = [Step(place, place + 1, (unit.key,)) for place, unit in enumerate(units)]
    return [[*kept[:start], Step(start, end, phrase), *kept[end:]] for _, phrase in senses[:count]] or [kept]


def _decoded(direction: Direction, sentences: Sequence[list[Unit]], count: int) -> Iterator[list[list[Step]]]:
    """The translations of each part of each sentence."""
    parts = [part for units in sentences for part in parts_of(units)]
    done = 0
    for batch in batches([units for _, units in parts], UNITS_AT_ONCE):
        lattice = decode(direction, batch)
        for number, (offset, _) in enumerate(parts[done : done + len(batch)]):
            yield _varied(direction, (lattice.steps(number, path, offset) for path in lattice.paths(number)), count)
        done += len(batch)


class Sentence:
    def __init__(self, direction: Direction, original: Original, translations: list[list[Step]]) -> None:
        self.direction, self.original, self._translations = direction, original, translations
        self.units = units = original.units
        self.start, self.end = units[0].start, units[-1].end
        self._renderer = Renderer(direction, units, original.stretch.prose.format)

    def renderings(self) -> list[str]:
        """Replacements for `start:end` in the source, best first."""
        if not self._translations:
            target = self.direction.target.name
            raise LexlingError(f"only single words and fixed phrases are translated into {target}")
        texts = map(self._renderer.sentence, self._translations)
        return list(dict.fromkeys(with_safe_quotes(text, self.original) for text in texts))

    def _context(self, span: range) -> Context:
        """The best translation, around the steps that cover some units."""
        steps = self._translations[0]
        own = [number for number, step in enumerate(steps) if step.start < span.stop and span.start < step.end]
        before, after = steps[max(own[0] - CONTEXT_WORDS, 0) : own[0]], steps[own[-1] + 1 : own[-1] + CONTEXT_WORDS]
        return Context(_words(before), _words(after), _words([steps[number] for number in own]))

    def senses(self, span: range) -> list[str]:
        """The translations of one word's units, ranked for this sentence."""
        keys, context = tuple(self.units[place].key for place in span), None
        if self.direction.target.spaced and len(self.units) > 1:
            context = self._context(span)
            if keys[0] in context.chosen and self.units[span.start].shown[0].isupper() and span.start:
                return []  # a name
        senses = ranked_senses(self.direction, keys, context)
        return [self._renderer.phrase(Step(span.start, span.stop, words)) for _, words in senses]

    def aligned(self) -> Iterator[AlignedWord]:
        """In the order of the source."""
        for whole in sorted(self._translations[0]):
            for step in word_by_word(self.direction, self.units, whole):
                if units := [unit for unit in self.units[step.start : step.end] if unit.key != QUESTION]:
                    text = units[0].text + "".join(unit.gap + unit.text for unit in units[1:])
                    yield AlignedWord(units[0].start, units[-1].end, text, self._renderer.phrase(step))


def _words(steps: Sequence[Step]) -> list[str]:
    return [word for step in steps for word in step.words]


def translated(direction: Direction, sentences: Sequence[Original], count: int) -> Iterator[Sentence]:
    """Each with up to `count` translations. One call for many sentences is much faster than a call for each."""
    long = [direction.target.spaced and len(units) > 1 and any(u.is_word for u in units) for _, units in sentences]
    decoded = _decoded(direction, [units for _, units in compress(sentences, long)], count)
    for original, is_long in zip(sentences, long, strict=True):
        if is_long:
            parts = [next(decoded) for _ in parts_of(original.units)]
            ranks = range(max(map(len, parts)))
            translations = [[step for part in parts for step in part[min(n, len(part) - 1)]] for n in ranks]
        else:
            translations = _looked_up(direction, original.units, count)
        yield Sentence(direction, original, translations)
