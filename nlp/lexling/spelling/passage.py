"""A batch of paragraphs, with the facts about each token that every detector needs."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lexling.arrays import Array, Bools, Floats, Ints, has, indices, previous
from lexling.lm.cloze import WINDOW
from lexling.lm.ngrams import BOUNDARY, UNKNOWN, padded
from lexling.spelling.findings import SpellingOptions
from lexling.spelling.lexicon import in_dictionary
from lexling.spelling.marks import FORM_MARKS, Mark
from lexling.spelling.models import SpellingModels
from lexling.text.language import FOREIGN_MARGIN, foreignness, language_penalties
from lexling.text.sentences import sentence_starts
from lexling.text.tokens import Tokens, rough_pieces

MARGIN = int(np.abs(WINDOW).max()) + 1


def _foreignness(tokens: Tokens, starts_sentence: Bools) -> Floats:
    """The evidence that each token's sentence is not English. Its paragraph settles a doubtful case."""
    starts = indices(starts_sentence)
    penalties, opens = language_penalties(tokens, starts), tokens.opens_paragraph[starts]
    own, whole = foreignness(penalties), foreignness(np.add.reduceat(penalties, indices(opens)))
    others = np.minimum(np.maximum(whole[opens.cumsum() - 1] - own, -FOREIGN_MARGIN), 1.5 * FOREIGN_MARGIN)
    margins: Floats = (own + others)[starts_sentence.cumsum() - 1]
    return margins


class Passage:
    """Arrays are by token, unless their name starts with `form_`, or with `stream`, which has margins between
    paragraphs and holds token `n` at `places[n]`."""

    def __init__(self, texts: Sequence[str], models: SpellingModels, options: SpellingOptions) -> None:
        self.models, self.options = models, options
        # Chinese and Japanese are not checked, so they need not be cut into words.
        self.tokens = tokens = Tokens(texts, list(map(rough_pieces, texts)))
        self.form_entries = models.lexicon.ids_of_hashes(tokens.form_hashes, tokens.form_keys)
        self.form_ngram_ids = models.ngrams.vocabulary.ids_of_hashes(tokens.form_hashes, UNKNOWN).astype(np.int64)
        self.ngram_ids = self.form_ngram_ids[tokens.form_ids]
        self.stream, self.places = padded(self.ngram_ids, tokens, MARGIN)

        self.form_in_dictionary: Bools = np.zeros(len(tokens.forms), bool)
        if options.words:
            self.form_in_dictionary[:] = [in_dictionary(key, options) for key in tokens.form_keys]
        starts_sentence = sentence_starts(tokens)
        self.marks = self._marks(starts_sentence)
        self.stream_marks = self.in_stream(self.marks, Mark.EDGE)
        self.before, self.after = self.stream_marks[self.places - 1], self.stream_marks[self.places + 1]

        self.unlisted = has(self.marks, Mark.UNLISTED)
        self.foreignness = _foreignness(tokens, starts_sentence)
        self.checked: Bools = has(self.marks, Mark.WORD) & (self.foreignness <= FOREIGN_MARGIN)  # meant as English
        self.word_pairs = indices(self.checked[:-1] & self.checked[1:] & ~tokens.opens_paragraph[1:])  # their firsts

    def _marks(self, starts_sentence: Bools) -> Ints:
        """A word is unlisted if no list holds it, or only with capitals that it lacks here."""
        by_form, entries = FORM_MARKS.array(self.tokens.forms, np.int64), self.form_entries
        listed = (entries >= 0) & (self.models.lexicon.lower_case[entries] | has(by_form, Mark.CAPITAL))
        by_form[has(by_form, Mark.WORD) & ~(listed | self.form_in_dictionary)] |= Mark.UNLISTED
        marks: Ints = by_form[self.tokens.form_ids]
        expects_capital = starts_sentence | previous(
            has(marks, Mark.OPENER) & (starts_sentence | has(marks, Mark.COLON))
        )
        marks[has(marks, Mark.CAPITAL) & ~expects_capital] |= Mark.NAME
        marks[self.tokens.glued] |= Mark.GLUED
        return marks

    def in_stream(self, values: Array, margin: int) -> Ints:
        stream = np.full(len(self.stream), margin)
        stream[self.places] = values
        return stream

    def key(self, token: int) -> str:
        return self.tokens.form_keys[self.tokens.form_ids.item(token)]

    def entry(self, token: int) -> int:
        """In the lexicon, or -1."""
        return int(self.form_entries.item(self.tokens.form_ids.item(token)))

    def paragraph(self, token: int) -> str:
        return self.tokens.texts[self.tokens.paragraph_ids.item(token)]

    @cached_property
    def stream_scores(self) -> tuple[Floats, Ints]:
        """The n-gram score and the matched length of each token and each paragraph's end; zero in the margins."""
        model, inside = self.models.ngrams, self.stream != BOUNDARY
        scores, lengths = np.zeros(len(inside), np.float32), np.zeros(len(inside), np.int8)
        scores[MARGIN:], lengths[MARGIN:] = model.score_runs(self.stream[None], len(inside) - MARGIN)
        in_margin = ~(inside | previous(inside))
        scores[in_margin], lengths[in_margin] = 0, 0
        return scores, lengths

    @cached_property
    def _words_by_paragraph(self) -> Ints:
        return np.sort(self.tokens.paragraph_ids << 32 | self.ngram_ids)

    def uses(self, tokens: Ints, ids: Array) -> Floats:
        """How often each token's paragraph uses the word with that n-gram id, as a logarithm."""
        words, wanted = self._words_by_paragraph, self.tokens.paragraph_ids[tokens] << 32 | ids
        uses: Floats = np.log1p((words.searchsorted(wanted, "right") - words.searchsorted(wanted)) * (ids != UNKNOWN))
        return uses
