"""One sentence in translation: its best renderings, its words' senses and its word-by-word view."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from lexling.errors import LexlingError
from lexling.translation.decoder import Path, Search
from lexling.translation.direction import Direction
from lexling.translation.interlinear import word_by_word
from lexling.translation.keys import QUESTION
from lexling.translation.rendering import Renderer, Step
from lexling.translation.senses import Context, ranked_senses
from lexling.translation.table import LONGEST_PHRASE, Phrase
from lexling.translation.units import Unit, parts_of
from lexling.translation.words import FUNCTION_WORD

PATHS_PER_RENDERING = 60
CONTEXT_WORDS = 30


@dataclass(frozen=True, slots=True)
class AlignedWord:
    """A word or a fixed phrase, at `start:end` in the source, and what it means there; "" if it has no counterpart."""

    start: int
    end: int
    text: str
    translation: str


def steps_of(search: Search, path: Path, offset: int = 0) -> list[Step]:
    options = search.options
    return [
        Step(int(options.starts[choice]) + offset, int(options.ends[choice]) + offset, options.phrases[choice])
        for choice in search.choices(path)
    ]


class Sentence:
    """Decodes when first asked, keeping up to `count` renderings."""

    def __init__(
        self,
        direction: Direction,
        units: list[Unit],
        format: str,
        count: int = 1,
        checkpoint: Callable[[], None] = lambda: None,
    ) -> None:
        self.direction, self.units, self._count, self._checkpoint = direction, units, count, checkpoint
        self.start, self.end = units[0].start, units[-1].end
        self._renderer = Renderer(direction, units, format)

    def _varied(self, search: Search, offset: int) -> list[list[Step]]:
        """The best translations, first those that differ in more than function words and order."""
        frequency = self.direction.target.words.frequency
        by_content: dict[frozenset[str], list[Step]] = {}
        by_words: dict[Phrase, list[Step]] = {}
        for path in islice(search.paths(), PATHS_PER_RENDERING * self._count):
            steps = steps_of(search, path, offset)
            words = tuple(word for step in steps for word in step.words)
            if words not in by_words:
                by_words[words] = steps
                by_content.setdefault(frozenset(word for word in words if frequency(word) < FUNCTION_WORD), steps)
            if len(by_content) == self._count:
                break
        varied = list(by_content.values())
        return (varied + [steps for steps in by_words.values() if steps not in varied])[: self._count]

    def _looked_up(self) -> list[list[Step]]:
        """A word by itself needs its senses, and no grammar around it."""
        words = [place for place, unit in enumerate(self.units) if unit.is_word]
        start, end = (words[0], words[-1] + 1) if words else (0, 0)
        if end - start > LONGEST_PHRASE or any(unit.after_markup for unit in self.units[start + 1 : end]):
            senses = []
        else:
            senses = ranked_senses(self.direction, tuple(unit.key for unit in self.units[start:end])) if words else []
        if not senses and len(words) > 1:
            raise LexlingError(f"only single words and fixed phrases are translated into {self.direction.target.name}")
        kept = [Step(place, place + 1, (unit.key,)) for place, unit in enumerate(self.units)]
        return [[*kept[:start], Step(start, end, p), *kept[end:]] for _, p in senses[: self._count]] or [kept]

    @cached_property
    def _translations(self) -> list[list[Step]]:
        if len(self.units) == 1 or not self.direction.target.spaced:
            return self._looked_up()
        parts, offset = [], 0
        for units in parts_of(self.units):
            self._checkpoint()
            parts.append(self._varied(Search(self.direction, units), offset))
            offset += len(units)
        ranks = range(max(map(len, parts)))
        return [[step for part in parts for step in part[min(rank, len(part) - 1)]] for rank in ranks]

    def renderings(self) -> list[str]:
        """Replacements for `start:end` in the source, best first."""
        return list(dict.fromkeys(map(self._renderer.sentence, self._translations)))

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
