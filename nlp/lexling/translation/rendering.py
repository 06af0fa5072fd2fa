"""Turn the decoder's lower-case words into text: capitals, spaces, and whatever passes through unchanged."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexling.markup.edits import to_source
from lexling.text.words import NUMBER_KEY, Kind
from lexling.translation.direction import Direction
from lexling.translation.figures import MONTHS, in_digits
from lexling.translation.installed import ENGLISH
from lexling.translation.keys import DASH, HYPHEN, INVERTED_MARKS, LITERALS, MOVABLE_MARKS, QUESTION, QUOTE, is_word
from lexling.translation.lattice import Step
from lexling.translation.layout import markup_gaps, wraps_of
from lexling.translation.names import is_shouted, may_be_noun, telling_capitals
from lexling.translation.units import Unit
from lexling.translation.words import FUNCTION_WORD, Case, Tag

_OPENERS, _CLOSERS = frozenset("([{"), frozenset([*")]},.;:?!", "..."])
_STOPS = frozenset(".?!")
_DOUBLED = (DASH, "...")  # in Chinese and Japanese


class _Piece(NamedTuple):
    text: str
    joins_left: bool = False
    joins_right: bool = False
    may_open: bool = False  # takes a capital at the start of a sentence
    spaced: str = ""  # markup, as it stands between two words


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


class Renderer:
    """Writes out translations of one sentence."""

    def __init__(self, direction: Direction, units: Sequence[Unit], format: str = "text") -> None:
        self._source, self._target, self._units = direction.source, direction.target, units
        self._capitals, self._shouted = telling_capitals(units), is_shouted(units)
        self._format = format
        self._foreign_quotes = not self._source.spaced or any(unit.shown in "«»„" for unit in units if unit.shown)
        quotes = [place for place, unit in enumerate(units) if unit.key == QUOTE]
        unpaired = [place for place in quotes if units[place].shown in "«„「『《" or place == 0]
        self._opening_quotes = frozenset(unpaired if len(quotes) % 2 else quotes[::2])

    def _opens_with_capital(self) -> bool:
        first = next((unit for unit in self._units if unit.kind != Kind.PUNCTUATION), None)
        complete = any(unit.key in _STOPS for unit in self._units[-2:])
        if first is None or not self._source.spaced or not first.is_word:
            return complete
        words = self._source.words
        always = words.case(first.key) != Case.LOWER if words.id(first.key) else self._source.capitalizes_nouns
        return first.shown[0].isupper() and (complete or len(self._units) > 3 or not always)

    def _mark(self, place: int) -> _Piece:
        """Punctuation that stays where it is."""
        unit, after = self._units[place], self._units[place + 1 : place + 2]
        if unit.key == QUOTE and self._foreign_quotes:
            opens = place in self._opening_quotes
            return _Piece(to_source(QUOTE, self._format), not opens, opens)
        if not self._source.spaced and unit.key in _DOUBLED and place and self._units[place - 1].key == unit.key:
            return _Piece("", True)
        if not self._source.spaced:
            text = to_source(unit.key.replace("·", " "), self._format) if unit.text == unit.shown else unit.text
            return _Piece(text, unit.key in _CLOSERS or unit.key in "·/", unit.key in _OPENERS or unit.key in "·/")
        if unit.key in self._source.spaced_marks | self._target.spaced_marks:
            return _Piece(unit.text, unit.key not in self._target.spaced_marks)
        return _Piece(unit.text, not unit.gap, bool(after) and not after[0].gap)

    def _figure(self, text: str) -> str:
        """The plain form of a wide sign, such as ％, may need an escape."""
        return in_digits("".join(c if c.isascii() else to_source(in_digits(c), self._format) for c in text))

    def _is_initial(self, unit: Unit) -> bool:
        return len(unit.key) == 1 and self._target.words.frequency(unit.key) < FUNCTION_WORD

    def _word(self, word: str, step: Step) -> _Piece:
        source, target = self._source.words, self._target.words
        units = list(zip(self._units[step.start : step.end], self._capitals[step.start : step.end], strict=True))
        for unit, capital in units:
            if unit.key == word and (
                not target.id(word) or any(map(str.isupper, unit.shown[1:])) or self._is_initial(unit)
            ):
                return _Piece(unit.text, may_open=unit.shown.islower())
            if unit.key == word and capital and (target.case(word) or not may_be_noun(word, self._source)):
                return _Piece(unit.text)
        # Out of English, an ordinary word never becomes a name: `Branca` mostly has a capital only for the White House.
        ordinary = self._source.code == ENGLISH and all(source.case(unit.key) == Case.LOWER for unit, _ in units)
        text = word if ordinary and not self._target.capitalizes_nouns else target.cased(word)
        text = text.upper() if self._shouted else text
        titled = any(capital and source.id(u.key) and source.case(u.key) == Case.LOWER for u, capital in units)
        titled = titled and not self._source.capitalizes_nouns and target.frequency(word) < FUNCTION_WORD
        if titled or (word in MONTHS and any(source.tags(unit.key) & Tag.NAME for unit, _ in units)):  # May, not may
            text = _capitalized(text)
        return _Piece(text, False, word in self._target.elisions, True)

    def pieces(self, step: Step) -> Iterator[_Piece]:
        for word in step.words:
            if word in LITERALS:
                text = next(unit.text for unit in self._units[step.start : step.end] if unit.key == word)
                yield _Piece(self._figure(text) if word == NUMBER_KEY and not self._source.spaced else text)
            elif is_word(word):
                yield self._word(word, step)
            elif word not in MOVABLE_MARKS:
                yield self._mark(step.start)
            elif word != QUESTION:
                yield _Piece(word, word not in self._target.spaced_marks, word == HYPHEN)

    def phrase(self, step: Step) -> str:
        return _join(list(self.pieces(step)), self._target.spaced)

    def _laid_out(self, steps: Sequence[Step]) -> tuple[list[_Piece], list[int]]:
        """The pieces with their markup and line breaks, and the numbers of those that begin a quoted sentence."""
        units, pieces, openings = self._units, list[_Piece](), []
        markup, reached, covered = markup_gaps(units, self._source), 0, 0
        wraps = wraps_of(units)[::-1]
        for step in steps:
            own = list(self.pieces(step))
            # Nothing crosses markup, so the first phrase beyond it comes right after it.
            gaps = [markup[place] for place in range(reached, step.end) if place in markup]
            pieces += [_Piece(gap, True, True, spaced=spaced) for gap, spaced in gaps]
            # A line that began with anything but a word might be taken for markup.
            has_space = own and own[0].text[:1].isalpha() and pieces and not pieces[-1].joins_right
            if wraps and covered >= wraps[-1] and has_space:
                pieces.append(_Piece(units[wraps.pop()].gap, True, True))
            pieces += own
            reached, covered = max(reached, step.end), covered + step.end - step.start
            if step.start in self._opening_quotes and step.end < len(units) and units[step.end].shown[:1].isupper():
                openings.append(len(pieces))
        if units[-1].key == "." and pieces and pieces[-1].text[-1:].isalnum():
            pieces.append(_Piece(".", True))
        return pieces, openings

    def sentence(self, steps: Sequence[Step]) -> str:
        pieces, openings = self._laid_out(steps)
        first = next((n for n, piece in enumerate(pieces) if piece.may_open or piece.text[:1].isalnum()), None)
        for number in [first, *openings] if first is not None and self._opens_with_capital() else openings:
            if number < len(pieces) and pieces[number].may_open:
                pieces[number] = pieces[number]._replace(text=_capitalized(pieces[number].text))
        if first is not None and (last := pieces[-1].text) in self._target.inverted_marks:
            pieces.insert(first, _Piece(INVERTED_MARKS[last], first > 0 and pieces[first - 1].joins_right, True))
        return _join(pieces, self._target.spaced)


def _markup(piece: _Piece, before: _Piece, after: _Piece) -> str:
    if before.may_open and before.joins_right:  # after an elision
        return piece.text.lstrip(" ")
    return piece.text if before.joins_right or after.joins_left else piece.spaced


def _join(pieces: Sequence[_Piece], spaced: bool) -> str:
    parts, edge = [], _Piece("", True, True)
    for before, piece, after in zip([edge, *pieces], pieces, [*pieces[1:], edge], strict=False):
        space = " " * (spaced and not before.joins_right and not piece.joins_left)
        parts.append(_markup(piece, before, after) if piece.spaced else space + piece.text)
    return "".join(parts)
