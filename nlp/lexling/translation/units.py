"""A paragraph as sentences of units: its tokens with elisions split off, figures joined and markup set aside."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from lexling.markup.edits import is_plain
from lexling.text.prose import Paragraph, Prose
from lexling.text.sentences import sentence_bounds
from lexling.text.tokens import Tokens, tokenize
from lexling.text.words import NUMBER_KEY, PLACEHOLDER, Kind
from lexling.translation.figures import is_scaled_figure
from lexling.translation.keys import DASH, HYPHEN, INVERTED_MARKS, LITERALS, QUESTION, is_word, key_of, split_elision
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
    after_markup: bool = False  # whether that gap is more than spaces and line breaks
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


def _is_markup(gap: str) -> bool:
    return gap != " " and (bool(gap.strip()) or "\t" in gap or ("  " in gap and gap.strip(" ") != ""))


def _is_sign(unit: Unit) -> bool:
    return (
        len(unit.key) == 1
        and unit.key != PLACEHOLDER
        and (unit.key in "%‰" or unicodedata.category(unit.key)[0] == "S")
    )


def _belongs(before: Unit, unit: Unit, after: Unit | None) -> bool:
    """Whether a unit is part of the figure or code before it, as in 5 %, $5, 10-20 and 10 000."""
    if unit.after_markup:
        return False
    if before.key not in LITERALS:
        currency = before.shown.isupper() and len(before.shown) <= 2 and unit.key == "$"
        return not unit.gap and (currency or (_is_sign(before) and unit.key in LITERALS))
    if unit.kind == Kind.CJK:
        return before.key == NUMBER_KEY and all(unicodedata.numeric(letter, 0) >= 100 for letter in unit.key)
    if unit.key in LITERALS:
        return not unit.gap or before.key == unit.key == NUMBER_KEY
    joins = unit.key in "-–/" and not unit.gap and after is not None and after.key in LITERALS and not after.gap
    return joins or (_is_sign(unit) and (not unit.gap or unit.key == "%"))


def _joined(units: list[Unit], source: str) -> list[Unit]:
    joined: list[Unit] = []
    for unit, after in zip(units, [*units[1:], None], strict=True):
        if joined and _belongs(last := joined[-1], unit, after):
            last.end, last.key = unit.end, last.key if last.key in LITERALS else unit.key
            if last.key not in LITERALS:  # a currency such as R$
                last.key = NUMBER_KEY
            continue
        if unit.key == HYPHEN and (unit.gap or not joined or after is None or after.gap):
            unit.key = DASH
        joined.append(unit)
    for unit in joined:
        unit.text, unit.is_word = source[unit.start : unit.end], is_word(unit.key)
    return joined


def _marked(units: list[Unit]) -> list[Unit]:
    """The sentence with QUESTION before it if it asks, in place of its own inverted marks."""
    kept: list[Unit] = []
    for unit, after in zip(units, [*units[1:], None], strict=True):
        if unit.key in INVERTED_MARKS.values() and after is not None and not after.after_markup:
            after.gap, after.after_markup = unit.gap, unit.after_markup
            after.start = after.start if kept else unit.start
        else:
            kept.append(unit)
    if len(kept) > 1 and kept[-1].key == "?" and kept[0].key != QUESTION:
        kept.insert(0, Unit(kept[0].start, kept[0].start, "", "", QUESTION, Kind.PUNCTUATION))
    return kept


def _bounds(tokens: Tokens, language: Language) -> list[int]:
    """The shared splitter knows English. It would cut `z. B.`, `am 3. Mai` and `« Oui ! »`."""

    def continues(token: int) -> bool:
        before = tokens.text(token - 2) if token > 1 and tokens.text(token - 1) == "." else ""
        ordinal = language.capitalizes_nouns and before.isdigit() and len(before) <= 2
        initial = len(before) == 1 and before.isalpha() and tokens.text(min(token + 1, len(tokens) - 1)) == "."
        return ordinal or initial or (tokens.text(token) == "»" and "?" in language.spaced_marks)

    edges = set(tokens.bounds.tolist())
    return [token for token in sentence_bounds(tokens).tolist() if token in edges or not continues(token)]


def _pieces(form: str, kind: int, language: Language) -> list[tuple[str, str, int]]:
    """The units of a token: how each is shown, its key and its kind."""
    keys = ((shown, key_of(shown, kind, language.code)) for shown in split_elision(form, language.elisions))
    return [(shown, NUMBER_KEY if key == PLACEHOLDER and is_scaled_figure(shown) else key, kind) for shown, key in keys]


def sentences_of(stretches: Sequence[Stretch], language: Language) -> list[list[list[Unit]]]:
    """The sentences of each stretch. One call for many is much faster than a call for each."""
    tokens = tokenize([stretch.text for stretch in stretches], language=None if language.spaced else language.code)
    pieces = [_pieces(*form, language) for form in zip(tokens.forms, tokens.form_kinds.tolist(), strict=True)]
    sentences: list[list[list[Unit]]] = [[] for _ in stretches]
    for first, last in pairwise(_bounds(tokens, language)):
        prose, offset, paragraph, span = stretches[number := tokens.paragraph_ids.item(first)]
        units: list[Unit] = []
        starts, forms = (tokens.starts[first:last] + span.start).tolist(), tokens.form_ids[first:last].tolist()
        for place, form in zip(starts, forms, strict=True):
            for shown, key, kind in pieces[form]:
                start, end = paragraph.source_span(place, place := place + len(shown))
                start, end = start + offset, end + offset
                if prose.source[start:end] != shown and is_word(key) and not is_plain(prose, start, end):
                    key = PLACEHOLDER  # a word with markup inside it stays as it is
                if not units or start >= units[-1].end:
                    gap = prose.source[units[-1].end : start] if units else ""
                    units.append(Unit(start, end, "", shown, key, kind, gap, _is_markup(gap)))
        sentences[number].append(_marked(_joined(units, prose.source)))
    return sentences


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
