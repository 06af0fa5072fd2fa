"""Learn by analogy how changes of a word carry over to its translation, and how cognates' endings correspond."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from lexling.translation.analogy import BASE_SENSES, Rule, bases_of, inflected
from lexling.translation.keys import unaccented
from lexling.translation.table import Entry, PhraseTable
from lexling.translation.words import FUNCTION_WORD, WordList

CAUTION = 3  # imagined failures of every rule
LEAST_HITS, LEAST_RATE = 1.2, 0.015


def _reliable(hits: dict[Rule, float], trials: Counter[str]) -> dict[Rule, float]:
    rates = {rule: count / (trials[rule.change] + CAUTION) for rule, count in hits.items() if count >= LEAST_HITS}
    return {rule: rate for rule, rate in sorted(rates.items()) if rate >= LEAST_RATE}


def _attested(entries: list[Entry]) -> list[tuple[tuple[str, ...], float]]:
    """The translations that the text gives, with their shares."""
    weights = {entry.words: math.exp(entry.forward) for entry in entries if entry.uses > -1}
    total = sum(weights.values())
    return [(words, weight / total) for words, weight in weights.items()]


def inflection_rules(words: Sequence[str], table: PhraseTable, source: WordList, target: WordList) -> dict[Rule, float]:
    """How often a word's translation is that of its relative, changed in a certain way."""
    hits: dict[Rule, float] = defaultdict(float)
    trials: Counter[str] = Counter()
    forms = cache(lambda phrase: inflected(phrase, target))
    senses = cache(lambda word: [entry.words for entry in table.entries([word], BASE_SENSES)])
    for word in words:
        wanted: dict[tuple[str, ...], list[tuple[str, float]]] = defaultdict(list)
        for phrase, share in _attested(table.entries([word], 6)):
            wanted[phrase].append(("", share))
            if len(phrase) > 1 and target.frequency(phrase[0]) >= FUNCTION_WORD:
                wanted[phrase[1:]].append((phrase[0], share))
        initials = {phrase[0][0] for phrase in wanted}
        for relative, change in bases_of(word, source) if wanted else ():
            bases = senses(relative)
            trials[change] += bool(bases)
            found = {
                Rule(change, lead, result): share
                for base in bases
                if base[0][0] in initials
                for phrase, result in forms(base)
                for lead, share in wanted.get(phrase, ())
            }
            for rule, share in found.items():
                hits[rule] += share
    return _reliable(hits, trials)


def cognate_rules(words: Sequence[str], table: PhraseTable, target: WordList) -> dict[Rule, float]:
    """How often a target word that differs from a word in a certain ending is its translation."""
    hits: dict[Rule, float] = defaultdict(float)
    trials: Counter[str] = Counter()
    for word in words:
        translations = {entry.words for entry in table.entries([word], 2)}
        for other, change, _ in target.neighbours(unaccented(word)) if translations else ():
            trials[change] += 1
            if (other,) in translations:
                hits[Rule(change, "", "")] += 1
    return _reliable(hits, trials)
