"""Recognises the language of a paragraph or a sentence, from its common words and the letters of its other words."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from lexling.arrays import Array, Bools, Floats, Ints, expand_ranges, run_starts
from lexling.models.hashing import word_spans
from lexling.models.store import load_model
from lexling.models.table import HashTable
from lexling.text.tokens import Tokens
from lexling.text.words import Kind, is_latin

TRIGRAM_BUCKETS = 8192
STEP = 0.5  # penalties are stored in steps of this many nats
MOST_WORD_PENALTY, MOST_SPELLING_PENALTY, SPELLING_WEIGHT = 6.0, 2.5, 0.4
NAME_WEIGHT = 0.25
FOREIGN_MARGIN = 6.5  # more than any one word can give: a lone foreign word may be a typo


def trigram_buckets(words: Sequence[str]) -> tuple[Ints, Ints]:
    """The letter trigrams of non-empty words, edges included, as (the word's number, the bucket)."""
    hasher, starts, ends = word_spans([f" {word} " for word in words])
    owners, places = expand_ranges(starts, ends - 2)
    return owners, (hasher.hash(places, places + 3) % np.uint64(TRIGRAM_BUCKETS)).astype(np.int64)


class LanguageModel:
    """Columns are `codes`: English first, then other languages in Latin letters, and last "und" for other scripts."""

    def __init__(self) -> None:
        model = load_model("english/languages")
        self.codes: list[str] = [*model.meta["codes"], "und"]
        self._table, self._word_penalties = HashTable(model), model["word_penalties"]
        self._trigram_costs = model["trigram_costs"]

    def spelling_costs(self, words: Sequence[str]) -> Floats:
        """How surprising each word's letters are in each language in Latin letters."""
        owners, buckets = trigram_buckets(words)
        firsts = run_starts(owners)
        costs: Floats = np.add.reduceat(self._trigram_costs[buckets], firsts, dtype=np.float32) * np.float32(STEP)
        return costs

    def penalties(self, words: Sequence[str]) -> Floats:
        """How much each folded word speaks against each language."""
        hasher, starts, ends = word_spans(words)
        listed, slots, _ = self._table.probe(hasher.hash(starts, ends))
        penalties = np.full((len(words), len(self.codes)), MOST_WORD_PENALTY, np.float32)
        penalties[listed, :-1] = self._word_penalties[slots[listed]] * np.float32(STEP)
        latin = np.fromiter(map(is_latin, words), bool, len(words))
        if len(unlisted := np.flatnonzero(latin & ~listed)):
            costs = self.spelling_costs([words[number] for number in unlisted.tolist()])
            costs -= costs.min(axis=1, keepdims=True)
            penalties[unlisted, :-1] = np.minimum(SPELLING_WEIGHT * costs, MOST_SPELLING_PENALTY)
        penalties[~latin, -1] = 0
        return penalties


@cache
def language_model() -> LanguageModel:
    return LanguageModel()


def _is_weak_evidence(word: str) -> bool:
    """Names, acronyms and mathematical letters turn up in any language."""
    return word[0].isupper() or (len(word) == 1 and word not in "aeoyàé")


def language_penalties(tokens: Tokens, starts: Array) -> Floats:
    """A row for each run of tokens, given their rising starts: how much its words speak against each language."""
    model, words = language_model(), np.flatnonzero(tokens.form_kinds == Kind.WORD).tolist()
    by_form = np.zeros((len(tokens.forms), len(model.codes)), np.float32)
    by_form[words] = model.penalties([tokens.form_keys[number] for number in words])
    by_form[[number for number in words if _is_weak_evidence(tokens.forms[number])]] *= NAME_WEIGHT
    totals: Floats = np.add.reduceat(by_form[tokens.form_ids], starts) if len(starts) else by_form[:0]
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
    filled = np.flatnonzero(np.diff(tokens.bounds))
    penalties, columns = language_penalties(tokens, tokens.bounds[filled]), np.zeros(len(tokens.texts), int)
    columns[filled] = np.where(foreignness(penalties) > FOREIGN_MARGIN, penalties.argmin(axis=1), 0)
    languages = [language_model().codes[column] for column in columns.tolist()]
    if unspaced := np.flatnonzero(_mostly_cjk(tokens)).tolist():
        from lexling.cjk.language import cjk_languages  # other text never pays for this import

        for number, language in zip(unspaced, cjk_languages([tokens.texts[n] for n in unspaced]), strict=True):
            languages[number] = language
    return languages
