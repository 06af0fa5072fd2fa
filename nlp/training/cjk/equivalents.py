"""Chooses a word's English equivalents: short ones, and first those that translators use for it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import snowballstemmer

from lexling.cjk.dictionary import dictionary_key
from lexling.text.cache import batches
from lexling.text.tokens import tokenize
from training.sources import read_lines

MOST_SENSES, MOST_WORDS = 3, 4
CORPORA = ("news", "tatoeba")

_ASIDE = re.compile(r" ?\([^()]*\)")
_PLAIN = re.compile(r"[A-Za-z0-9À-ž' .!?~-]+")
_CROSS_REFERENCE = re.compile(r"CL:|(also|Taiwan|old|coll\.) pr\.")
# What CC-CEDICT adds to a name: where the place lies, its rank, or its characters.
_AFTER_A_NAME = re.compile(r" (?:in |sub-?provincial|prefecture[ -]level|county[ -]level|[\u3400-\u9fff])")
_FILLERS = frozenset(["to", "be", "a", "an", "the", "one", "s", "sb", "sth", "oneself"])
_STEMMER = snowballstemmer.stemmer("english")


class Choice(NamedTuple):
    senses: tuple[str, ...]
    support: float  # in how many translations, beyond chance, one of the word's equivalents occurs


def short_equivalent(text: str) -> str:
    """The equivalent without its asides; nothing if the text is a definition or a cross-reference."""
    bare = _ASIDE.sub("", _ASIDE.sub("", text)).strip()
    if _CROSS_REFERENCE.match(bare or text.strip("() ")):
        return ""
    bare = (bare or text.strip("() ")).split(",")[0].split(":")[0].removeprefix("lit. ").removeprefix("fig. ").strip()
    if bare[:1].isupper():
        bare = _AFTER_A_NAME.split(bare)[0]
    short = len(bare.removeprefix("to ").split()) <= MOST_WORDS
    return bare if short and _PLAIN.fullmatch(bare) else ""


@cache
def _stem(word: str) -> str:
    return str(_STEMMER.stemWord(word))


def _stems(english: str) -> set[str]:
    return {_stem(word) for word in re.findall("[a-z]+", english.lower()) if word not in _FILLERS}


class Translations:
    """The sentence pairs in which each word, and each English stem, occurs."""

    def __init__(self, data: Path, language: str) -> None:
        paths = [data / "translation" / "train" / f"{name}.{language}-en.tsv.xz" for name in CORPORA]
        pairs = [line.split("\t") for path in paths for line in read_lines(path)]
        self._size = len(pairs)
        self._english: defaultdict[str, set[int]] = defaultdict(set)
        self.sentences: defaultdict[str, set[int]] = defaultdict(set)
        for number, (_, english) in enumerate(pairs):
            for stem in _stems(english):
                self._english[stem].add(number)
        done = 0
        for batch in batches([foreign for foreign, _ in pairs]):
            tokens = tokenize(batch, language=language)
            keys = [dictionary_key(form, language) for form in tokens.forms]
            for form, paragraph in zip(tokens.form_ids.tolist(), tokens.paragraph_ids.tolist(), strict=True):
                self.sentences[keys[form]].add(done + paragraph)
            done += len(batch)

    def _support(self, sentences: set[int], equivalent: str) -> float:
        holders = [self._english[stem] for stem in _stems(equivalent)] if sentences else []
        if not holders:
            return 0
        chance = len(sentences) * min(map(len, holders)) / self._size
        return max(0, len(sentences.intersection(*holders)) - 1.5 * chance - 2 * math.sqrt(chance))

    def choose(self, forms: Iterable[str], senses: Sequence[Sequence[str]]) -> Choice:
        """From the dictionary's senses, each a list of synonyms, for a word with these forms."""
        sentences = set[int]().union(*(self.sentences.get(form, ()) for form in forms))
        scores: dict[str, float] = {}
        supports = [0.0]
        for number, synonyms in enumerate(senses):
            ranked = []
            for place, equivalent in enumerate(filter(None, map(short_equivalent, synonyms))):
                supports.append(self._support(sentences, equivalent))
                ranked.append((supports[-1] / (len(sentences) + 5) + 0.1 / (1 + number) / (1 + place), equivalent))
            for place, (score, equivalent) in enumerate(sorted(ranked, reverse=True)):
                scores.setdefault(equivalent, score / (1 + place))  # another sense says more than a synonym
        return Choice(tuple(sorted(scores, key=lambda text: -scores[text])[:MOST_SENSES]), max(supports))
