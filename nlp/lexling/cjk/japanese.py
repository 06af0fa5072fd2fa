"""Chooses the dictionary entry and the reading of a Japanese word."""

from functools import lru_cache

import regex

from lexling.cjk.characters import is_number
from lexling.cjk.conjugation import dictionary_forms, stems
from lexling.cjk.dictionary import Entry, Use, dictionary, dictionary_key

FUNCTION_WORDS = frozenset(["ADP", "AUX", "SCONJ", "PART"])

# What follows a stem, and so tells the verb in 動きます from the noun in 動きが.
_ENDING = regex.compile(r"ま[すしせ].*|た[いくらりか]?|たかっ|て|ば|な[いく]|なかっ|なけれ|ながら|ず|[らさ]?[れせ]る?")
_NEGATIVE_ENDING = regex.compile(r"な[いく]|なかっ|なけれ|ず|ぬ|られる?|させる?")
_POTENTIAL = regex.compile(r"[えけげせてねべめれ]る$")  # 読める, can read
_HIRAGANA = regex.compile(r"\p{Hiragana}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー]+")
_NOUN_LETTER = regex.compile(r"[\p{Han}\p{Katakana}ーA-Za-z]")


@lru_cache(maxsize=2048)
def _as_stem(word: str) -> list[Entry]:
    """The words of which this is a stem, commonest first, each with the stem's reading."""
    found = []
    for form in dictionary_forms(word):
        for entry in dictionary("ja").entries(form):
            readings = dict(zip(stems(form, entry.conjugation), stems(entry.reading, entry.conjugation), strict=False))
            if word in readings:
                found.append(entry._replace(reading=readings[word]))
    if not found and _POTENTIAL.search(word):
        return [e._replace(reading=e.reading + "る") for e in _as_stem(word[:-1]) if e.conjugation.startswith("v5")]
    return sorted(found, key=lambda entry: -entry.frequency)


def _inflected(before: str, word: str, after: str) -> Entry:
    candidates = _as_stem(word)
    best = candidates[0]
    if before in ("を", "に", "へ", "まで"):  # 会議を行った is 行う, 学校に行った is 行く
        fitting = (entry for entry in candidates if (Use.TRANSITIVE in entry.uses) == (before == "を"))
        best = next((entry for entry in fitting if entry.frequency >= best.frequency - 1), best)
    if best.conjugation == "vk" and best.reading.endswith("き") and _NEGATIVE_ENDING.fullmatch(after):
        best = best._replace(reading=best.reading[:-1] + "こ")
    return best


def _reading_in_compound(before: str, word: str, after: str) -> str:
    """How the word is read in a longer dictionary word that it forms with a neighbour: 誕生|日."""
    entries = dictionary("ja").entries
    for compound in entries(before + word)[:1] if before else ():
        for start in [entry.reading for entry in entries(before)] or [before]:
            if compound.reading.startswith(start):
                return compound.reading.removeprefix(start)
    for compound in entries(word + after)[:1] if _NOUN_LETTER.match(after) else ():
        for end in [entry.reading for entry in entries(after)] or [after]:
            if compound.reading.endswith(end):
                return compound.reading.removesuffix(end)
    return ""


def _uninflected(before: str, word: str, after: str, entries: list[Entry]) -> Entry:
    """The entry that suits a noun's place in a compound."""
    bound_before = bool(_NOUN_LETTER.match(before[-1:]))
    places = {Use.COUNTER: is_number(before), Use.SUFFIX: bound_before, Use.PREFIX: _NOUN_LETTER.match(after)}
    best = next((entry for use in places if places[use] for entry in entries if use in entry.uses), entries[0])
    if reading := _reading_in_compound(before if bound_before else "", word, after):
        return next((entry for entry in [best, *entries] if entry.reading == reading), best._replace(reading=reading))
    return best


def _unknown(word: str) -> Entry:
    """A word outside the dictionary is read as it is written in kana, or else part by part."""
    entries, reading = dictionary("ja").entries, word
    if not _KANA.fullmatch(word):
        parts = [] if _HIRAGANA.search(word) else dictionary("ja").parts(word)  # its kana would be read twice
        found = [
            _uninflected("".join(parts[:n]), part, "".join(parts[n + 1 :]), entries(part))
            for n, part in enumerate(parts)
        ]
        if len(word) == 2:
            found = [
                next((e for e in entries(part) if Use.IN_WORD in e.uses), usual)
                for part, usual in zip(parts, found, strict=True)
            ]
        reading = "".join(part if _KANA.fullmatch(part) else e.reading for part, e in zip(parts, found, strict=True))
    return Entry(word, reading, "NUM" if is_number(word) else "X", ())


def entry_in_context(before: str, word: str, after: str) -> Entry:
    before, word, after = (dictionary_key(text, "ja") for text in (before, word, after))
    entries = dictionary("ja").entries(word)
    if word == "で" and before.endswith("ん") and _as_stem(before):  # 読んで is 読み and て
        return dictionary("ja").entries("て")[0]._replace(reading=word)
    if entries and (entries[0].upos in FUNCTION_WORDS or entries[0].word != word):
        return entries[0]
    if (not entries or _ENDING.fullmatch(after)) and _as_stem(word):
        return _inflected(before, word, after)
    if not entries:
        return _unknown(word)
    return entries[0] if _KANA.fullmatch(word) else _uninflected(before, word, after, entries)
