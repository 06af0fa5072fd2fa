"""The words of the Chinese and Japanese GSD treebanks, with their readings where a file has them."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from training.sources import read_conllu

TREEBANKS = {"ja": ["ja"], "zh": ["zh-hans", "zh-hant"]}


class Word(NamedTuple):
    form: str
    lemma: str
    upos: str
    reading: str


@dataclass(frozen=True)
class Sentence:
    number: int  # shared with the copies that training makes of it
    text: str
    words: list[Word]


def _word(columns: list[str]) -> Word:
    notes = dict(note.partition("=")[::2] for note in columns[9].split("|"))
    return Word(columns[1], columns[2], columns[3], notes.get("Reading", ""))


def read_treebank(data: Path, name: str, split: str) -> list[Sentence]:
    sentences = read_conllu(data / "segmentation" / f"{name}-gsd.{split}.conllu.xz")
    return [Sentence(number, text, list(map(_word, rows))) for number, (_, text, rows) in enumerate(sentences)]


def training_sentences(data: Path, language: str) -> list[Sentence]:
    """Each sentence once. The Chinese files hold the same sentences, so the two scripts take turns."""
    scripts = [read_treebank(data, name, "train") for name in TREEBANKS[language]]
    return [versions[number % len(versions)] for number, versions in enumerate(zip(*scripts, strict=True))]
