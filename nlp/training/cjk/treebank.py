"""The words of the Chinese and Japanese GSD treebanks, with their readings where a file has them."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from training.sources import read_lines

TREEBANKS = {"ja": ["ja"], "zh": ["zh-hans", "zh-hant"]}


class Word(NamedTuple):
    form: str
    lemma: str
    upos: str
    reading: str


@dataclass(frozen=True)
class Sentence:
    number: int  # the same in both Chinese scripts
    text: str
    words: list[Word]


def read_treebank(data: Path, name: str, split: str) -> list[Sentence]:
    sentences: list[Sentence] = []
    for line in read_lines(data / "segmentation" / f"{name}-gsd.{split}.conllu.xz"):
        columns = line.split("\t")
        if line.startswith("# text = "):
            sentences.append(Sentence(len(sentences), line.removeprefix("# text = "), []))
        elif columns[0].isdigit():
            notes = dict(note.partition("=")[::2] for note in columns[9].split("|"))
            sentences[-1].words.append(Word(*columns[1:4], notes.get("Reading", notes.get("Translit", ""))))
    return sentences


def training_sentences(data: Path, language: str) -> list[Sentence]:
    return [sentence for name in TREEBANKS[language] for sentence in read_treebank(data, name, "train")]
