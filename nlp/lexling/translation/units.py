"""The units of a sentence: its tokens with elisions split off, figures joined and markup set aside."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lexling.text.prose import Paragraph, Prose
from lexling.translation.languages import Language
from lexling.translation.words import Tag

LONGEST_PART = 60  # units that are decoded as one sentence. The parts of a longer one go side by side.


@dataclass(slots=True)
class Unit:
    start: int  # in the source
    end: int
    text: str  # as it is written in the source
    shown: str  # as a reader sees it
    key: str
    kind: int
    gap: str = ""  # the source between the previous unit and this one
    after_markup: bool = False  # whether that gap is more than spaces or a wrapped line
    is_word: bool = False


class Stretch(NamedTuple):
    """A span of a paragraph's text. `offset` is where the paragraph's block starts."""

    prose: Prose
    offset: int
    paragraph: Paragraph
    span: slice = slice(0, None)

    @property
    def text(self) -> str:
        return self.paragraph.text[self.span]


class Original(NamedTuple):
    """A sentence to translate, and where it stands."""

    stretch: Stretch
    units: list[Unit]


def whole_word(units: Sequence[Unit], place: int, language: Language) -> range:
    """The units of the word at a place. Segmentation cuts finer than a dictionary does: `图书馆` is two units."""
    spans = [range(start, start + size) for size in (3, 2) for start in range(place - size + 1, place + 1)]
    for span in spans if not language.spaced else ():
        joined = span.start >= 0 and span.stop <= len(units) and not any(units[n].gap for n in span[1:])
        if joined and language.words.tags("".join(units[n].key for n in span)) & (Tag.NOUN | Tag.NAME):
            return span
    return range(place, place + 1)


def parts_of(sentence: list[Unit]) -> Iterator[tuple[int, list[Unit]]]:
    """A sentence in parts that the decoder can take, each after its offset. They end at punctuation, if any."""
    start = 0
    while len(sentence) - start > LONGEST_PART:
        cuts = range(start + LONGEST_PART, start + LONGEST_PART // 3, -1)
        end = next((cut for cut in cuts if sentence[cut - 1].key in ",;:"), cuts[0])
        yield start, sentence[start:end]
        start = end
    yield start, sentence[start:]
