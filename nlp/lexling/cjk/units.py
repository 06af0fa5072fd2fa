"""The units that the segmenter labels: each Chinese or Japanese letter, and each other token as a whole."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from lexling.arrays import Array, Bools, Ints, bounds_of
from lexling.cjk.characters import Characters, Type
from lexling.models.hashing import code_points

MARGIN = 4  # empty places around each paragraph, so that no feature sees the next one
_BEFORE_UNIT = re.compile(r"(?<![!-~])[0-9][0-9.,]{0,15}(?=[A-Za-z]{1,3}[\u3001-\u9fff\uff01-\uff0f])")  # 30|cmの
_VOICED_OTHERWISE = {ord("う"): ord("ゔ"), ord("ウ"): ord("ヴ")}


class Units:
    """Unit `n` is `text[starts[n]:ends[n]]`, and has the place `places[n]` in `symbols` and `types`."""

    def __init__(self, pieces: Sequence[Sequence[str]], characters: Characters) -> None:
        """`pieces` cuts each paragraph into tokens with the space before them, a run of letters being one token."""
        flat = list(chain.from_iterable(pieces))
        self.text = "".join(flat)
        codes = code_points(self.text)
        types = characters.types(codes)
        piece_bounds = bounds_of(np.fromiter(map(len, flat), np.int64, len(flat)))
        is_edge = np.zeros(len(codes) + 1, bool)
        is_edge[1:-1] = (types[1:] >= Type.HIRAGANA) & (types[:-1] != Type.SPACE)
        is_edge[piece_bounds] = True
        text_bounds = piece_bounds[bounds_of(np.fromiter(map(len, pieces), np.int64, len(pieces)))]
        paragraphs = ((start, self.text[start:end]) for start, end in pairwise(text_bounds.tolist()))
        is_edge[[start + match.end() for start, text in paragraphs for match in _BEFORE_UNIT.finditer(text)]] = True
        edges, visible = np.flatnonzero(is_edge), np.flatnonzero(types != Type.SPACE)
        self.ends: Ints = edges[1:]
        self.starts: Ints = visible[np.searchsorted(visible, edges[:-1])]
        self.paragraph_bounds: Ints = np.searchsorted(edges, text_bounds)

        margins = MARGIN * np.arange(1, len(pieces) + 1)
        self.places: Ints = np.arange(len(self.starts)) + np.repeat(margins, np.diff(self.paragraph_bounds))
        self.symbols = np.zeros(len(self.places) + MARGIN * (len(pieces) + 2), np.uint64)
        self.types = np.zeros(len(self.symbols), np.uint64)
        self.symbols[self.places] = self._voiced(characters.symbols(codes[self.starts]), types)
        self.types[self.places] = types[self.starts]

        # Where a word must begin, whatever the model says. The last entry stands for the end of the text.
        self.must_cut: Bools = np.ones(len(self.starts) + 1, bool)
        self.must_cut[1:-1] = ~_may_join(types[self.starts]) | (self.starts[1:] != self.ends[:-1])
        self.must_cut[self.paragraph_bounds] = True

    def _voiced(self, symbols: Array, types: Array) -> Array:
        """Compose kana with the voicing marks that half-width and decomposed text writes apart."""
        marked = np.flatnonzero(self.ends - self.starts > 1)
        marks = types[self.starts[marked] + 1]
        voiced = marked[marks == Type.VOICED_MARK]
        symbols[voiced] = [_VOICED_OTHERWISE.get(symbol, symbol + 1) for symbol in symbols[voiced].tolist()]
        symbols[marked[marks == Type.SEMI_VOICED_MARK]] += 2
        return symbols


def _may_join(types: Array) -> Bools:
    """Whether neighbours may share a word. Numbers may (第3, 20万, 5%); words of other scripts stay tokens."""
    letter, digit = types >= Type.HIRAGANA, types == Type.DIGIT
    joins: Bools = letter[:-1] & (letter | digit)[1:] | digit[:-1] & (letter | (types == Type.PERCENT))[1:]
    return joins
