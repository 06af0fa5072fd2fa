"""Word pairs from Wiktionary's two directions, with the signs that tell a usual sense from an odd one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lexling.cjk.dictionary import Entry
from lexling.cjk.dictionary import dictionary as cjk_dictionary
from lexling.cjk.glosses import Gloss, gloss_word
from lexling.text.tokens import has_cjk
from lexling.text.words import Kind, fold
from lexling.translation.keys import HYPHEN, key_of, split_elision
from lexling.translation.table import LONGEST_PHRASE, Phrase
from lexling.translation.words import Case, Tag
from training.sources import read_lines
from training.translation.parallel import written_case

_TAGS = {"noun": Tag.NOUN, "n": Tag.NOUN, "verb": Tag.VERB, "v": Tag.VERB, "adj": Tag.ADJECTIVE, "adv": Tag.ADVERB}
_TAGS |= {"name": Tag.NAME, "prop": Tag.NAME, "propn": Tag.NAME}
_NOT_WORDS = frozenset(["character", "letter", "prefix", "suffix", "infix", "interfix", "symbol", "proverb"])
_ASIDE = re.compile(r"\([^()]*\)|\[[^\]]*\]|\{[^}]*\}|/[^/]*/")
_MARGINAL = re.compile(r"obsolete|archaic|dated|rare|slang|vulgar|dialect|regional|colloq|informal|historical|poetic")
_REFERENCE = re.compile(r"(?:form|spelling|synonym|equivalent|plural|participle|superlative) of (\w+)", re.IGNORECASE)
_DESCRIPTION = re.compile(r"^(?:used|indicates|forms|see|expresses|denotes|of or|relating|pertaining|etc)\b|\bof\.?$")
_LEADING = re.compile(r"^(?:to|an?|the) (?=\w)", re.IGNORECASE)
_STAND_IN = re.compile(r" (?:someone|something|somebody|oneself)\b(?!')")
_PLAIN = re.compile(r"[^\W\d_]+(?:[ '’\-][^\W\d_]+)*")


@dataclass
class Evidence:
    """Weights fall from 1 with the place of the sense and the place within the sense."""

    defined: float = 0  # as a sense of the foreign word
    definitions: int = 0
    listed: float = 0  # as a translation of the English word
    listings: int = 0
    plain: bool = False  # somewhere without a label such as "obsolete"
    unlabelled: bool = False  # or any other label


@dataclass
class Dictionary:
    language: str
    elisions: list[str]
    pairs: dict[tuple[Phrase, Phrase], Evidence] = field(default_factory=dict)
    tags: dict[str, int] = field(default_factory=dict)
    cases: dict[str, Case] = field(default_factory=dict)
    lemmas: dict[str, list[str]] = field(default_factory=dict)

    def _phrase(self, text: str, elisions: list[str]) -> Phrase:
        if not _PLAIN.fullmatch(text):
            return ()
        words = (
            (key_of(text, Kind.CJK, self.language) if has_cjk(text) else fold(text))
            .replace(HYPHEN, f" {HYPHEN} ")
            .split()
        )
        phrase = tuple(piece for word in words for piece in split_elision(word, elisions))
        return phrase if len(phrase) <= LONGEST_PHRASE else ()

    def _evidence(self, foreign: str, english: str, tag: int, label: str) -> Evidence:
        pair = (self._phrase(foreign, self.elisions), self._phrase(english, []))
        if len(pair[0]) == 1:
            word = pair[0][0]
            self.tags[word] = self.tags.get(word, 0) | int(tag)
            self.cases[word] = min(written_case(foreign), self.cases.get(word, Case.UPPER))
        evidence = self.pairs.setdefault(pair, Evidence()) if all(pair) and tag != Tag.PERSON else Evidence()
        evidence.plain |= not _MARGINAL.search(label)
        evidence.unlabelled |= not label
        return evidence

    def define(self, word: str, part: str, sense: str, rank: int) -> None:
        """Add the sense at this place among those of a foreign word."""
        tag = _tag(part, sense)
        label = sense[: sense.find(")") + 1] if sense.startswith("(") else ""
        label = "" if re.fullmatch(r"\((?:(?:in)?transitive|(?:un)?countable|relational|, )+\)", label) else label
        for place, gloss in enumerate(_glosses(sense) or [""]):
            evidence = self._evidence(word, gloss, tag, label)
            evidence.defined = max(evidence.defined, 1 / (1 + rank / 2) / (1 + place / 2))
            evidence.definitions += 1

    def add_cjk_senses(self, words: Iterable[str]) -> None:
        """What the shipped Chinese or Japanese dictionary says of these words, which may be inflected."""
        for word in filter(has_cjk, words):
            entries: list[Entry | Gloss] = [*cjk_dictionary(self.language).entries(word)[:2]]
            entries = entries or [gloss_word([word], 0, self.language)]
            for rank, (part, sense) in enumerate((entry.upos, sense) for entry in entries for sense in entry.senses):
                self.define(word, part.lower(), sense, rank)

    def list_translations(self, word: str, part: str, sense: str, translations: str, rank: int) -> None:
        """Add the translations of the sense at this place among those of an English word."""
        tag = _tag(part, sense)
        for place, text in enumerate(re.split(r"[,;] ", _without_asides(translations))):
            evidence = self._evidence(text.strip(), word, tag, "")
            evidence.listed = max(evidence.listed, 1 / (1 + rank / 4) / (1 + place / 2))
            evidence.listings += 1


def _tag(part: str, sense: str) -> Tag:
    tag = _TAGS.get(part, Tag.OTHER)
    return Tag.PERSON if tag == Tag.NAME and "given name" in sense else tag


def _without_asides(text: str) -> str:
    return " ".join(_ASIDE.sub(" ", _ASIDE.sub(" ", text)).split())


def _glosses(sense: str) -> list[str]:
    if _REFERENCE.search(sense) or "-person " in sense or "combined with" in sense or "surname" in sense:
        return []
    parts = [part.strip(" .!?") for part in re.split(r"[,;:]", _without_asides(sense))]
    if len(parts[0].split()) > LONGEST_PHRASE + 1 or re.match(r"An? \w+ (?:of|in) ", parts[0]):
        return []  # a definition, whose clauses are no equivalents
    return [_STAND_IN.sub("", _LEADING.sub("", part)) for part in parts if not _DESCRIPTION.search(part.lower())]


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row of a file that may be absent, after the number of earlier rows with its word and part of speech."""
    seen: dict[tuple[str, str], int] = defaultdict(int)
    for line in read_lines(path) if path.exists() else ():
        row = line.split("\t")
        if row[1] not in _NOT_WORDS:
            yield seen[row[0], row[1]], row
            seen[row[0], row[1]] += 1


def read_dictionary(folder: Path, language: str, elisions: list[str]) -> Dictionary:
    dictionary = Dictionary(language, elisions)
    senses: dict[str, list[tuple[str, str, int]]] = defaultdict(list)
    references = []
    for rank, (word, part, sense) in _rows(folder / f"dictionary/wiktionary.{language}-en.tsv.xz"):
        dictionary.define(word, part, sense, rank)
        senses[word].append((part, sense, rank))
        if match := _REFERENCE.search(sense):
            references.append((word, match[1], rank))
    for word, other, rank in references:
        for part, sense, other_rank in senses.get(other, [])[:3]:
            dictionary.define(word, part, sense, rank + other_rank + 1)
    for rank, (word, part, sense, translations) in _rows(folder / f"dictionary/wiktionary.en-{language}.tsv.xz"):
        dictionary.list_translations(word, part, sense, translations, rank)
    if (path := folder / f"dictionary/forms.{language}.tsv.xz").exists():
        for form, lemma in (line.lower().split("\t") for line in read_lines(path)):
            dictionary.lemmas.setdefault(form, []).append(lemma)
    return dictionary


def given_names(folder: Path) -> set[str]:
    """Of any language, since names travel."""
    lines = (line for path in folder.glob("dictionary/wiktionary.*.tsv.xz") for line in read_lines(path))
    rows = (line.split("\t") for line in lines if "given name" in line)
    return {fold(row[0]) for row in rows if _tag(row[1], row[2]) == Tag.PERSON}
