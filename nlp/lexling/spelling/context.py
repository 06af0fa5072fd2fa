"""What a word's surroundings say: about the place itself, and about each replacement proposed for it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexling.arrays import Array, Floats, Ints
from lexling.lm.cloze import WINDOW
from lexling.lm.ngrams import BOUNDARY, UNKNOWN
from lexling.models.hashing import combine
from lexling.spelling.confusions import NO_WORD
from lexling.spelling.passage import Case, Passage

_FOLLOWING = 3  # the words after a replacement whose n-grams it changes


@dataclass(frozen=True)
class Replacements:
    """Row `n` puts the n-gram ids `meant[n]`, one or two, in place of `width` tokens from `tokens[n]` on."""

    passage: Passage
    tokens: Ints
    meant: Ints
    width: int = 1

    @cached_property
    def _ngram_scores(self) -> tuple[Floats, Ints]:
        """Scores and matched lengths of the replacement's two words and the words that follow; zero for no word."""
        stream, places, model = self.passage.stream, self.passage.places[self.tokens], self.passage.models.ngrams
        before = stream[places[:, None] + np.arange(1 - model.order, 0)]
        after = stream[places[:, None] + self.width + np.arange(_FOLLOWING)]
        single = self.meant[:, 1] == NO_WORD
        rows = np.hstack([before, self.meant, after])
        rows[single, 1 : model.order + 1] = rows[single, : model.order]
        counted = np.ones((len(rows), 2 + _FOLLOWING), bool)
        counted[:, 0], counted[:, 3:] = ~single, after[:, :-1] != BOUNDARY
        scores, lengths = np.zeros(counted.shape, np.float32), np.zeros(counted.shape, np.int8)
        ngrams = rows[:, np.arange(counted.shape[1])[:, None] + np.arange(model.order)][counted]
        scores[counted], lengths[counted] = model.score(ngrams)
        return scores, lengths

    @cached_property
    def _typed_scores(self) -> tuple[Floats, Ints]:
        """The same for the text as it stands."""
        scores, lengths = self.passage.ngram_scores
        places = self.passage.places[self.tokens][:, None] + np.arange(self.width - 2, self.width + _FOLLOWING)
        counted = np.arange(2 + _FOLLOWING) >= 2 - self.width
        return scores[places] * counted, lengths[places] * counted

    @cached_property
    def ngram_gains(self) -> Floats:
        gains: Floats = self._ngram_scores[0].sum(axis=1) - self._typed_scores[0].sum(axis=1)
        return gains

    def only(self, rows: Ints) -> "Replacements":
        """Some of the rows, with the scores that are already known."""
        chosen = Replacements(self.passage, self.tokens[rows], self.meant[rows], self.width)
        vars(chosen)["_ngram_scores"] = tuple(part[rows] for part in self._ngram_scores)
        return chosen

    def _cloze_fits(self) -> tuple[Floats, Floats]:
        """How well the replacement's first word fits the gap, and how well the first typed word does."""
        cloze, stream = self.passage.models.cloze, self.passage.cloze_stream
        places, rows = np.unique(self.passage.places[self.tokens], return_inverse=True)
        gaps = cloze.gaps(stream[places[:, None] + WINDOW + (WINDOW > 0) * (self.width - 1)])
        fits = cloze.fit(gaps[rows], cloze.word_ids[self.meant[:, 0]])
        return fits, cloze.fit(gaps, stream[places])[rows]

    def _uses_in_paragraph(self, ids: Array) -> Ints:
        paragraphs = self.passage.tokens.paragraph_ids
        pairs, wanted = self.passage.paragraph_words, combine(paragraphs[self.tokens], ids)
        uses: Ints = (np.searchsorted(pairs, wanted, "right") - np.searchsorted(pairs, wanted)) * (ids != UNKNOWN)
        return uses

    def features(self) -> list[Array]:
        (scores, lengths), (typed_scores, typed_lengths) = self._ngram_scores, self._typed_scores
        frequencies, typed = self.passage.models.ngrams.frequencies, self.passage.ngram_ids[self.tokens]
        (fit, typed_fit), two = self._cloze_fits(), self.meant[:, 1] != NO_WORD
        rarity = frequencies[self.meant[:, 0]].astype(np.float32) - frequencies[typed]
        return [
            self.ngram_gains,
            np.where(two, 0, fit - typed_fit + rarity),
            fit,
            typed_fit,
            two,
            frequencies[self.meant[:, 0]],
            frequencies[typed],
            self.meant[:, 0] == UNKNOWN,
            np.log1p(self._uses_in_paragraph(self.meant[:, 0])),
            *scores.T,
            *lengths.T[:4],
            *typed_scores.T,
            *typed_lengths.T[:4],
            *self._place_features(),
        ]

    def repetition(self) -> Floats:
        """How often the paragraph uses the typed word."""
        return np.log1p(self._uses_in_paragraph(self.passage.ngram_ids[self.tokens]))

    def _place_features(self) -> list[Array]:
        passage, first, last = self.passage, self.tokens, self.tokens + self.width - 1
        tokens, cases = passage.tokens, passage.cases[first]
        neighbours = np.hstack([passage.traits_beside(first, -1), passage.traits_beside(last, 1)]).reshape(
            -1, len(first)
        )
        return [
            cases == Case.UPPER,
            (cases == Case.TITLE) & passage.expects_capital[first],
            (cases == Case.TITLE) & ~passage.expects_capital[first],
            tokens.opens_paragraph[first],
            passage.stream[passage.places[last] + 1] == BOUNDARY,
            tokens.glued[first],
            np.log(np.minimum(np.diff(tokens.bounds), 30)[tokens.paragraph_ids[first]]),
            np.clip(passage.foreignness[first], -12, 12),
            *neighbours,
        ]
