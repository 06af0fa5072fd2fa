"""Type documents that the language models have not seen, and record the evidence at a sample of their words."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from lexling.arrays import Array, Ints
from lexling.completion.evidence import SHORTLIST, Context
from lexling.completion.memory import NEAR_BEFORE, History
from lexling.completion.passages import EMPTY, LOWER, Passage, WordTable, join
from lexling.completion.recall import Background
from lexling.completion.recurrent import Reader
from lexling.lm.ngrams import BOUNDARY
from lexling.text.tokens import tokenize
from training.sources import read_lines

GENRES = ("general", "technical")
HELD_OUT_EVERY = 5
SAMPLED = 0.25
ABSENT = -1e4  # the score of a row that only fills up a short list


def dev_documents(data: Path, genre: str, held_out: bool) -> list[list[str]]:
    """Every fifth document is kept from the ranker, to measure it. Those of one source stand together."""
    documents = "\n".join(read_lines(data / "completion" / f"{genre}-dev.txt.xz")).split("\n\n")
    return [text.split("\n") for n, text in enumerate(documents) if (n % HELD_OUT_EVERY == 0) == held_out]


class CountedWords:
    """Stands for the workspace's index, which gives counts but no word order."""

    def __init__(self, table: WordTable, passage: Passage) -> None:
        self._counts = Counter(map(table.word, passage.words.tolist()))
        self._by_initial: dict[str, list[tuple[str, int]]] = {}
        for word, count in self._counts.most_common():
            self._by_initial.setdefault(word[0], []).append((word, count))

    def words_starting(self, prefix: str, limit: int = 50) -> list[tuple[str, int]]:
        return [entry for entry in self._by_initial.get(prefix[0], []) if entry[0].startswith(prefix)][:limit]

    def word_counts(self, words: Sequence[str]) -> Ints:
        return np.array([self._counts[word] for word in words])


def _histories(documents: list[list[str]], choose: random.Random) -> Iterator[tuple[History, Passage]]:
    """Places after a space, with the token that follows. The neighbouring documents are open, indexed or absent."""
    table, all_tokens = WordTable(), [tokenize(document) for document in documents]
    texts = [join(table.encode(tokens)) for tokens in all_tokens]
    for number, (tokens, text) in enumerate(zip(all_tokens, texts, strict=True)):
        reach = choose.choice([1, 3, 10, 40])
        others = join(texts[max(number - reach, 0) : number] + texts[number + 1 : number + reach + 1])
        alone = Background(EMPTY)
        settings = [(alone, None), (alone, None), (Background(others), None), (alone, CountedWords(table, others))]
        for place in np.flatnonzero(text.words != BOUNDARY)[~tokens.glued].tolist():
            if choose.random() < SAMPLED:
                near = text[max(place - NEAR_BEFORE, 0) // 1024 * 1024 : place]
                yield History(table, near, 0, *choose.choice(settings)), text[place : place + 1]


def _filled(rows: Array, value: float = 0) -> Array:
    filled = np.full((SHORTLIST, *rows.shape[1:]), value, np.float16)
    filled[: len(rows)] = rows
    return filled


def collect_examples(documents: list[list[str]]) -> dict[str, Array]:
    """Each place gives an example with no letter typed and one with a few. The answer SHORTLIST means none listed."""
    choose, reader = random.Random(0), Reader()
    columns: dict[str, list[object]] = {}
    for history, token in _histories(documents, choose):
        context, word, capital = Context(history, reader), int(token.words[0]), token.cases[0] != LOWER
        text = history.table.word(word).capitalize() if capital else history.table.word(word)
        length = choose.choice([1, 1, 1, 2, 2, 3, 4])
        for typed in ["", text[:length]] if history.table.offerable[word] and length <= len(text) else [""]:
            evidence = context.evidence(typed, forgiving=False)
            if len(evidence.words):
                example = {
                    "features": _filled(evidence.features),
                    "case_features": _filled(evidence.case_features),
                    "scores": _filled(evidence.scores, ABSENT),
                    "answers": np.flatnonzero(evidence.words == word).min(initial=SHORTLIST),
                    "capitals": capital,
                    "typed": len(typed),
                }
                for name, value in example.items():
                    columns.setdefault(name, []).append(value)
    return {name: np.array(values) for name, values in columns.items()}
