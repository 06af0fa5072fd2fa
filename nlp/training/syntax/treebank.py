"""Reads Universal Dependencies treebanks."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lexling.text.tokens import Tokens
from training.sources import read_conllu


class Word(NamedTuple):
    form: str
    lemma: str
    upos: str
    xpos: str
    head: int  # from 0; -1 for the root
    relation: str


@dataclass(frozen=True)
class Sentence:
    document: str
    text: str
    words: list[Word]

    def pieces(self) -> list[str]:
        """Each word with the space before it."""
        pieces, rest = [], self.text
        for word in self.words:
            pieces.append(" " * rest[:1].isspace() + word.form)
            rest = rest.lstrip()[len(word.form) :]
        return pieces


def _word(columns: list[str]) -> Word:
    _, form, lemma, upos, xpos, _, head, relation, *_ = columns
    return Word(form, lemma, upos, xpos, int(head) - 1, relation)


def read_treebank(path: Path) -> list[Sentence]:
    return [Sentence(document, text, list(map(_word, rows))) for document, text, rows in read_conllu(path)]


def read_split(data: Path, split: str) -> list[Sentence]:
    return [s for name in ("ewt", "gum-open") for s in read_treebank(data / "tagging" / f"{name}-{split}.conllu.xz")]


def gold_tokens(sentences: list[Sentence]) -> Tokens:
    """The treebank's own words, with each sentence as a paragraph."""
    pieces = [sentence.pieces() for sentence in sentences]
    return Tokens(["".join(row) for row in pieces], pieces)
