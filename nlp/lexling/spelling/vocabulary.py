"""The rules that need no context: another dialect's spelling, and a word that nothing accounts for."""

import unicodedata
from collections.abc import Container, Iterator
from itertools import compress

import numpy as np

from lexling.arrays import has, indices
from lexling.spelling.derivation import PREFIXES, derivations
from lexling.spelling.findings import DIALECTS
from lexling.spelling.lexicon import without_clitic
from lexling.spelling.marks import Mark
from lexling.spelling.neighbours import LONGEST_WORD
from lexling.spelling.passage import Passage
from lexling.spelling.proposals import Verdict


def find_other_dialects(passage: Passage) -> Iterator[Verdict]:
    """A name keeps its spelling ("the Labour Party"), so capitals inside a sentence pass."""
    dialect, lexicon, entries = passage.options.dialect, passage.models.lexicon, passage.form_entries
    if dialect is None:
        return
    foreign = (entries >= 0) & ~lexicon.in_dialect(entries, dialect) & ~passage.form_in_dictionary
    foreign &= lexicon.in_dialect(entries, None)  # a variant that no dialect claims, such as "dialogs", is in all
    is_name = has(passage.marks, Mark.NAME) & has(passage.marks, Mark.TITLE)
    for token in indices(foreign[passage.tokens.form_ids] & passage.checked & ~is_name).tolist():
        key, entry = passage.key(token), passage.entry(token)
        spelling = lexicon.words[lexicon.variants(entry)[DIALECTS.index(dialect)]]
        yield Verdict(token, 1, "dialect", (spelling + key.removeprefix(without_clitic(key)),), np.inf)


def _without_accents(word: str) -> str:
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


def find_unknown_words(passage: Passage, reported: Container[int]) -> list[int]:
    """The other tokens that are neither listed, nor acronyms, nor formed from listed words by rule."""
    lexicon = passage.models.lexicon
    doubted = {
        token: without_clitic(passage.key(token))
        for token in indices(passage.unlisted & passage.checked).tolist()
        if token not in reported and passage.entry(token) < 0 and not passage.marks[token] & Mark.UPPER
    }
    words = [word for word in dict.fromkeys(doubted.values()) if len(word) >= 3 and word not in PREFIXES]
    formed = derivations([word[:LONGEST_WORD] for word in words], lexicon)
    unknown = {word for word, bases in zip(words, formed, strict=True) if not bases.is_regular()}
    if accented := [word for word in unknown if not word.isascii()]:
        unknown -= set(compress(accented, lexicon.words.ids(list(map(_without_accents, accented))) >= 0))
    return [token for token, word in doubted.items() if word in unknown]
