"""The rules that need no context: another dialect's spelling, and a word that nothing accounts for."""

import unicodedata
from collections.abc import Collection, Iterator

import numpy as np

from lexling.spelling.derivation import PREFIXES, derivations
from lexling.spelling.findings import DIALECTS
from lexling.spelling.lexicon import without_clitic
from lexling.spelling.neighbours import LONGEST_WORD
from lexling.spelling.passage import Case, Passage
from lexling.spelling.proposals import Verdict


def find_other_dialects(passage: Passage) -> Iterator[Verdict]:
    """A name keeps its spelling ("the Labour Party"), so capitals inside a sentence pass."""
    dialect, lexicon, entries = passage.options.dialect, passage.models.lexicon, passage.form_entries
    if dialect is None:
        return
    foreign = (entries >= 0) & ~lexicon.in_dialect(entries, dialect) & ~passage.form_in_dictionary
    is_name = (passage.cases == Case.TITLE) & ~passage.expects_capital
    for token in np.flatnonzero(passage.by_form(foreign) & passage.checked & ~is_name).tolist():
        key, entry = passage.key(token), int(entries[passage.tokens.form_ids[token]])
        spelling = lexicon.words[lexicon.variants(entry)[DIALECTS.index(dialect)]]
        yield Verdict(token, 1, "dialect", (spelling + key.removeprefix(without_clitic(key)),), np.inf)


def _without_accents(word: str) -> str:
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


def find_unknown_words(passage: Passage, reported: Collection[int]) -> list[int]:
    """The other tokens that are neither listed, nor acronyms, nor formed from listed words by rule."""
    lexicon, unlisted = passage.models.lexicon, passage.form_is_unlisted & (passage.form_entries < 0)
    doubted = passage.by_form(unlisted & (passage.form_cases != Case.UPPER)) & passage.checked
    doubted[list(reported)] = False
    if not doubted.any():
        return []
    forms = np.flatnonzero(np.bincount(passage.tokens.form_ids[doubted]))
    words = [without_clitic(passage.form_keys[form]) for form in forms.tolist()]
    regular = derivations([word[:LONGEST_WORD] for word in words], lexicon).are_regular()
    passing = np.array([len(word) < 3 or word in PREFIXES for word in words], bool)
    unknown = np.zeros(len(unlisted), bool)
    unknown[forms] = ~regular & ~passing & (lexicon.words.ids(list(map(_without_accents, words))) < 0)
    return list(np.flatnonzero(passage.by_form(unknown) & doubted).tolist())
