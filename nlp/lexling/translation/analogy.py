"""Translations for words that the table lacks or has seldom seen: from their relatives, and from cognates."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lexling.arrays import Array
from lexling.models.store import Model
from lexling.translation.keys import unaccented
from lexling.translation.table import COUNT_FLOOR, LONGEST_PHRASE, Entry, Phrase, PhraseTable
from lexling.translation.words import Tag, WordList

BASE_SENSES = 5
MOST_RELATIVES = 5
FAINT = 0.04  # a sense that weighs less than this share of the strongest gets no vote
SHORTEST_COGNATE = 5
_OPEN_CLASSES = int(Tag.NOUN | Tag.VERB | Tag.ADJECTIVE)


class Rule(NamedTuple):
    """If `change` leads from a word to a relative, take the relative's translation, apply `result` and add `lead`."""

    change: str
    lead: str
    result: str


def build_rules(rates: Mapping[Rule, float]) -> dict[str, Array]:
    text = "".join("\t".join(rule) + "\n" for rule in rates)
    return {"text": np.frombuffer(text.encode(), np.uint8), "rates": np.array(list(rates.values()), np.float16)}


class Rules:
    """The rules of one change are parsed when it first turns up."""

    def __init__(self, model: Model) -> None:
        self._text, self._rates = model["text"].data, model["rates"]
        self._bounds = np.append(0, np.flatnonzero(model["text"] == ord("\n")) + 1).astype(np.uint32)
        self._lines: dict[str, range] = {}
        self.trust: dict[str, float] = {}  # that one of a change's rules is right
        lines, rates, first = str(self._text, "utf-8").split("\n")[:-1], self._rates.tolist(), 0
        for change, rules in groupby([line.partition("\t")[0] for line in lines]):
            end = first + len(list(rules))
            self._lines[change], self.trust[change], first = range(first, end), min(1, sum(rates[first:end])), end
        self.results = lru_cache(300)(self._results)

    def _results(self, change: str) -> dict[str, list[tuple[str, float]]]:
        """By result: each lead, and how often it is right."""
        lines, results = self._lines[change], defaultdict(list)
        text = str(self._text[self._bounds[lines.start] : self._bounds[lines.stop] - 1], "utf-8")
        for line, rate in zip(text.split("\n"), self._rates[lines.start : lines.stop].tolist(), strict=True):
            _, lead, result = line.split("\t")
            results[result].append((lead, rate))
        return results


def bases_of(word: str, words: WordList) -> list[tuple[str, str]]:
    """The word's relatives, with each one's parts of speech in the change: an ending means one thing on a noun and
    another on a verb."""
    return [(other, f"{change} {tags & _OPEN_CLASSES}") for other, change, tags in words.relatives(word)]


def inflected(phrase: Phrase, words: WordList) -> list[tuple[Phrase, str]]:
    """The phrase and its other forms, each with its change. A phrase inflects at either end: ran away, fire engines."""
    forms = [(phrase, ""), *(((word, *phrase[1:]), change) for word, change, _ in words.relatives(phrase[0]))]
    if len(phrase) > 1 and words.tags(phrase[-1]) & ~Tag.VERB == Tag.NOUN:
        forms = [form for form in forms if not form[1].startswith("noun")]
        forms += [((*phrase[:-1], word), c) for word, c, _ in words.relatives(phrase[-1]) if c.startswith("noun")]
    return forms


class Analogies:
    def __init__(self, model: Model, table: PhraseTable, source: WordList, target: WordList) -> None:
        self._inflections, self._cognates = Rules(model.part("inflections")), Rules(model.part("cognates"))
        self._table, self._source, self._target = table, source, target

    def guesses(self, word: str) -> list[Entry]:
        """Likeliest first. The probabilities add up to the trust that the guesses deserve, which is at most 1."""
        votes: dict[Phrase, float] = defaultdict(float)
        backward: dict[Phrase, float] = defaultdict(lambda: -4.0)
        known = self._inflections.trust
        relatives = [(known[c], other, c) for other, c in bases_of(word, self._source) if c in known]
        doubt, used, strongest = 1.0, 0, 0.0
        for trust, relative, change in sorted(relatives, reverse=True):
            bases, results = self._table.entries([relative], BASE_SENSES), self._inflections.results(change)
            for base in bases:
                strongest = max(strongest, weight := trust * math.exp(base.forward))
                if weight < FAINT * strongest:
                    continue
                for phrase, result in inflected(base.words, self._target):
                    for lead, rate in results.get(result, ()):
                        guess = (lead, *phrase) if lead else phrase
                        votes[guess] += weight * rate
                        backward[guess] = max(backward[guess], base.backward - 0.5)
            doubt *= 1 - trust * bool(bases) * 0.8
            if (used := used + bool(bases)) == MOST_RELATIVES:
                break
        scale = (1 - doubt) / (sum(votes.values()) or 1)
        shares = {phrase: vote * scale for phrase, vote in votes.items() if len(phrase) <= LONGEST_PHRASE}
        unlisted = len(word) >= SHORTEST_COGNATE and not self._source.tags(word)
        for other, change, _ in self._target.neighbours(unaccented(word)) if unlisted else ():
            if rate := self._cognates.trust.get(change, 0):
                shares[other,] = shares.get((other,), 0) + rate * (0.2 + 0.8 * doubt)
                backward[other,] = max(backward[other,], -2)
        total = max(sum(shares.values()), 1)
        return [
            Entry(phrase, score, backward[phrase], score, backward[phrase], COUNT_FLOOR)
            for phrase, share in sorted(shares.items(), key=lambda item: -item[1])[:10]
            for score in [math.log(share / total)]
        ]
