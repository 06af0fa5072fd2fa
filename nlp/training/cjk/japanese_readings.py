"""Which reading a Japanese word takes alone and in compounds, as EDICT's longer entries show."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import regex

from lexling.cjk.characters import is_number
from lexling.cjk.dictionary import Use
from training.cjk.sources import JapaneseEntry

ALONE = ""
_BEFORE_PARTICLE = regex.compile(r"(\p{Han}+)([をがのにもはで]).")
_TWO_KANJI = regex.compile(r"\p{Han}{2}")
_NOUN = regex.compile(r"[\p{Han}\p{Katakana}ー]+")
_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def hiragana(text: str) -> str:
    return text.translate(_KATAKANA_TO_HIRAGANA)


def count_readings(entries: Sequence[JapaneseEntry]) -> defaultdict[tuple[str, str], Counter[str]]:
    """For each word and each `Use`, or ALONE: in how many longer entries it has each reading."""
    readings: defaultdict[str, set[str]] = defaultdict(set)
    for entry in entries:
        readings[entry.word].add(hiragana(entry.reading))
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for entry in entries:
        word, reading, weight = entry.word, hiragana(entry.reading), 3 if entry.common else 1
        if phrase := _BEFORE_PARTICLE.match(word):
            for first in readings.get(phrase[1], ()):
                counts[phrase[1], ALONE][first] += weight * reading.startswith(first + phrase[2])
        for cut in range(1, len(word)) if _NOUN.fullmatch(word) else ():
            head, tail = word[:cut], word[cut:]
            if len(head) > 1 or is_number(head):
                for start in readings.get(head, ()):
                    if reading.startswith(start) and reading != start:
                        counts[tail, Use.COUNTER if is_number(head) else Use.SUFFIX][reading[len(start) :]] += weight
            if len(tail) > 1:
                for end in readings.get(tail, ()):
                    if reading.endswith(end) and reading != end:
                        counts[head, Use.PREFIX][reading[: -len(end)]] += weight
    _count_in_words(entries, readings, counts)
    return counts


def _count_in_words(
    entries: Sequence[JapaneseEntry],
    readings: Mapping[str, set[str]],
    counts: defaultdict[tuple[str, str], Counter[str]],
) -> None:
    """In a word of two kanji, what is not a known reading of one is a reading of the other."""
    for entry in (entry for entry in entries if _TWO_KANJI.fullmatch(entry.word)):
        for cut in range(1, len(entry.reading)):
            halves = list(zip(entry.word, (entry.reading[:cut], entry.reading[cut:]), strict=True))
            for (kanji, sound), (other, other_sound) in (halves, halves[::-1]):
                if other_sound in readings.get(other, ()) and sound[0] not in "んっゃゅょー" and sound[-1] != "っ":
                    counts[kanji, Use.IN_WORD][sound] += 1
