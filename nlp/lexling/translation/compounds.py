"""Translations of an unknown word as two or three known ones."""

import math
import unicodedata
from collections.abc import Callable
from itertools import product

from lexling.translation.languages import Language
from lexling.translation.table import COUNT_FLOOR, LONGEST_PHRASE, Entry, Phrase
from lexling.translation.words import SHORTEST_STEM_BYTES

LONGEST_LINK = 2  # letters that a part gains or loses before the next
MOST_PARTS = 3
LEAST_CHARACTER = 4.2  # on Zipf's scale, for a part of one character
SENSES_OF_A_PART, MOST_ENTRIES = 3, 6

Reading = tuple[float, list[list[Entry]]]  # a score of at most 0, and the translations of each part
_NO_READING: Reading = (-math.inf, [])


class Compounds:
    def __init__(self, source: Language, target: Language, entries_of: Callable[[str], list[Entry]]) -> None:
        self._source, self._target, self._entries_of = source, target, entries_of

    def _fit(self, part: str) -> float:
        """Rare words and very short ones turn up inside others by chance."""
        words = self._source.words
        if len(part) == 1 and (words.frequency(part) < LEAST_CHARACTER or "CJK" not in unicodedata.name(part, "")):
            return -math.inf  # such characters spell names by their sound
        return min(words.frequency(part) or 2, 5) - 6 - 2 * (len(part) == 3 and self._source.spaced)

    def _head(self, letters: str) -> tuple[float, str] | None:
        """The word that the first letters of a compound stand for: `Regierungs` is `Regierung`, `Schul` is `Schule`."""
        words, heads = self._source.words, [letters]
        if self._source.spaced and len(letters) > 3:
            heads += [letters[:-link] for link in range(1, min(LONGEST_LINK, len(letters) - 4) + 1)]
            heads += [other for other, change, _ in words.relatives(letters) if change[0] == ">" and len(change) == 2]
        fits = [
            (self._fit(head) - 0.4 * abs(len(head) - len(letters)) - (not words.tags(head)), head)
            for head in heads
            if words.id(head)
        ]
        return max(fits, default=None)

    def _read(self, word: str, parts: int) -> Reading:
        best = _NO_READING
        for cut in range(1, len(word)):
            letters, tail = word[:cut], word[cut:]
            if min(len(letters.encode()), len(tail.encode())) < SHORTEST_STEM_BYTES:
                continue
            # No score is above 0, so a head that is worse than the best whole reading is not worth a tail.
            if not (head := self._head(letters)) or head[0] <= best[0]:
                continue
            listed = self._source.words.id(tail)
            readings = [self._read(tail, parts - 1)] if parts > 2 and not listed else []
            if (listed or len(tail) > 4) and (last := self._entries_of(tail)):
                readings.append((self._fit(tail) + last[0].forward, [last]))
            for score, rest in readings:
                if score + head[0] > best[0] and (first := self._entries_of(head[1])):
                    best = score + head[0], [first, *rest]
        return best

    def _singular(self, phrase: Phrase) -> Phrase:
        forms = [word for word, change, _ in self._target.words.relatives(phrase[-1]) if change == "noun1>0"]
        return (*phrase[:-1], forms[0]) if forms and not self._target.words.tags(phrase[-1]) else phrase

    def entries(self, word: str) -> list[Entry]:
        fit, parts = self._read(word, MOST_PARTS)
        senses = [[entry for entry in part if len(entry.words) == 1][:SENSES_OF_A_PART] or part[:1] for part in parts]
        entries = []
        for choice in product(*senses) if parts else ():
            phrase = (*(word for entry in choice[:-1] for word in self._singular(entry.words)), *choice[-1].words)
            forward, backward = sum(e.forward for e in choice) + fit / 2, sum(e.backward for e in choice) / 2
            if len(phrase) <= LONGEST_PHRASE:
                entries.append(Entry(phrase, forward, backward, forward, backward, COUNT_FLOOR))
        return sorted(entries, key=lambda entry: -entry.forward)[:MOST_ENTRIES]
