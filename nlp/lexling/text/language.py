"""Recognises the language of a paragraph or a sentence, from its common words and the letters of its other words."""

from functools import cache

import numpy as np

from lexling.arrays import Array, Bools, Floats, Ints, expand_ranges, indices, run_starts
from lexling.models.hashing import WordSpans
from lexling.models.store import load_model
from lexling.models.table import HashTable
from lexling.text.cache import FormMemo
from lexling.text.tokens import KINDS, Tokens
from lexling.text.words import Kind, is_latin

TRIGRAM_BUCKETS = 8192
STEP = 0.5  # penalties are stored in steps of this many nats
MOST_WORD_PENALTY, MOST_SPELLING_PENALTY, SPELLING_WEIGHT = 6.0, 2.5, 0.4
NAME_WEIGHT = 0.25
FOREIGN_MARGIN = 6.5  # more than any one word can give: a lone foreign word may be a typo


def _weight(form: str) -> float:
    """Only words are evidence. Names, acronyms and mathematical letters turn up in any language."""
    is_weak = form[0].isupper() or (len(form) == 1 and form not in "aeoyàé")
    return 0 if KINDS[form] != Kind.WORD else NAME_WEIGHT if is_weak else 1


_WEIGHTS, _LATIN = FormMemo(_weight), FormMemo(is_latin)


def trigram_buckets(words: WordSpans) -> tuple[Ints, Ints]:
    """The letter trigrams of non-empty words, edges included, as (the word's number, the bucket)."""
    owners, middles = expand_ranges(words.starts, words.ends)
    return owners, words.hasher.hash(middles - 1, middles + 2).view(np.int64) & (TRIGRAM_BUCKETS - 1)


class LanguageModel:
    """Columns are `codes`: English first, then other languages in Latin letters, and last "und" for other scripts."""

    def __init__(self) -> None:
        model = load_model("english/languages")
        self.codes: list[str] = [*model.meta["codes"], "und"]
        self._table, self._word_penalties = HashTable(model), model["word_penalties"]
        self._trigram_costs = model["trigram_costs"]

    def spelling_costs(self, words: WordSpans) -> Floats:
        """How surprising each word's letters are in each language in Latin letters."""
        owners, buckets = trigram_buckets(words)
        steps = self._trigram_costs.take(buckets, axis=0).astype(np.float32)
        costs: Floats = np.add.reduceat(steps, run_starts(owners)) * STEP
        return costs

    def penalties(self, tokens: Tokens) -> Floats:
        """How much each form speaks against each language."""
        weights = _WEIGHTS.array(tokens.forms, np.float32)
        latin = _LATIN.array(tokens.form_keys, bool)
        listed, slots, _ = self._table.probe(tokens.form_hashes)
        penalties = np.empty((len(slots), len(self.codes)), np.float32)
        penalties[:, :-1] = self._word_penalties.take(slots, axis=0).astype(np.float32) * STEP
        penalties[~listed], penalties[:, -1] = MOST_WORD_PENALTY, latin * MOST_WORD_PENALTY
        if len(unlisted := indices(latin & ~listed & (weights > 0))):
            costs = self.spelling_costs(tokens.form_spans.only(unlisted))
            costs -= costs.min(axis=1, keepdims=True)
            penalties[unlisted, :-1] = np.minimum(SPELLING_WEIGHT * costs, MOST_SPELLING_PENALTY)
        penalties *= weights[:, None]
        return penalties


@cache
def language_model() -> LanguageModel:
    return LanguageModel()


def language_penalties(tokens: Tokens, starts: Array) -> Floats:
    """A row for each run of tokens, given their rising starts: how much its words speak against each language."""
    by_form = language_model().penalties(tokens)
    totals: Floats = np.add.reduceat(by_form.take(tokens.form_ids, axis=0), starts) if len(starts) else by_form[:0]
    return totals


def foreignness(penalties: Floats) -> Floats:
    """By how much the best other language beats English."""
    margins: Floats = penalties[:, 0] - penalties[:, 1:].min(axis=1)
    return margins


def _mostly_cjk(tokens: Tokens) -> Bools:
    cjk, words = (
        np.bincount(tokens.paragraph_ids[tokens.kinds == kind], minlength=len(tokens.texts))
        for kind in (Kind.CJK, Kind.WORD)
    )
    mostly: Bools = 2 * cjk > words
    return mostly


def paragraph_languages(tokens: Tokens) -> list[str]:
    """Each paragraph's ISO 639-1 code, or "und". One that is too short to tell counts as English."""
    filled = indices(tokens.counts)
    penalties, columns = language_penalties(tokens, tokens.bounds[filled]), np.zeros(len(tokens.texts), int)
    columns[filled] = np.where(foreignness(penalties) > FOREIGN_MARGIN, penalties.argmin(axis=1), 0)
    languages = [language_model().codes[column] for column in columns.tolist()]
    if unspaced := indices(_mostly_cjk(tokens)).tolist():
        from lexling.cjk.language import cjk_languages  # other text never pays for this import

        for number, language in zip(unspaced, cjk_languages([tokens.texts[n] for n in unspaced]), strict=True):
            languages[number] = language
    return languages
