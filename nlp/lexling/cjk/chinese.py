"""Chooses the dictionary entry of a Chinese word."""

import unicodedata

from lexling.cjk.characters import is_number
from lexling.cjk.dictionary import Entry, Use, dictionary


def joined_pinyin(reading: str) -> str:
    """Syllables as one word, with an apostrophe before those that begin with a vowel: Xī'ān."""
    first, *others = reading.split(" ")
    marks = (" " if s[0].isupper() else "'" * (unicodedata.normalize("NFD", s)[0] in "aeo") for s in others)
    return first + "".join(map(str.__add__, marks, others))


def _syllables_in_compound(before: str, word: str, after: str) -> str:
    """How the word is read in a longer dictionary word that it forms with a neighbour: 部|长."""
    for compound, start in ((before + word, len(before)), (word + after, 0)):
        for entry in dictionary("zh").entries(compound)[:1] if compound != word else ():
            return " ".join(entry.reading.split()[start : start + len(word)]).lower()
    return ""


def _unknown(word: str) -> Entry:
    """A word outside the dictionary is read part by part."""
    parts = map(dictionary("zh").entries, dictionary("zh").parts(word))
    readings = [next((entry for entry in found if Use.IN_WORD in entry.uses), found[0]).reading for found in parts]
    return Entry(word, joined_pinyin(" ".join(readings).lower()), "NUM" if is_number(word) else "X", ())


def entry_in_context(before: str, word: str, after: str) -> Entry:
    entries = dictionary("zh").entries(word)
    if not entries:
        return _unknown(word)
    best = entries[0]
    if is_number(before):
        best = next((entry for entry in entries if Use.COUNTER in entry.uses), best)
    elif len(entries) > 1 and best.upos != "PART" and (syllables := _syllables_in_compound(before, word, after)):
        best = next((entry for entry in entries if entry.reading == syllables), best)
    return best._replace(word=word, reading=joined_pinyin(best.reading))
