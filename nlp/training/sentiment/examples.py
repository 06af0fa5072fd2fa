"""The labelled texts that the model is fitted on, and those on which its settings are chosen."""

import random
from pathlib import Path
from typing import NamedTuple

from lexling.text.sentences import sentence_bounds
from lexling.text.tokens import tokenize
from training.sources import read_lines, read_records

MANUAL_SENTENCES = 1500  # from each technical source


class Source(NamedTuple):
    name: str
    register: str
    weight: float  # of each text; large sets are held back so that small ones are heard


class Example(NamedTuple):
    text: str
    label: str
    source: Source


TRAINING = (
    Source("goemotions-train", "talk", 0.5),
    Source("vader-tweets-train", "talk", 0.7),
    Source("poem-train", "talk", 0.3),
    Source("senti4sd-train", "technical", 2),
    Source("premo-train", "technical", 1.5),
    Source("vader-nyt-train", "editorial", 1.5),
    Source("vader-movies-train", "criticism", 1),
    Source("vader-amazon-train", "review", 0.8),
    Source("cebab-train", "review", 0.15),
    Source("dynasent-r1-dev", "review", 2),
    Source("dynasent-r2-dev", "review", 1),
)
MANUALS = Source("manuals", "technical", 0.2)


def labelled(data: Path, source: Source) -> list[Example]:
    rows = read_records(data / "sentiment" / f"{source.name}.jsonl.xz")
    return [Example(row["text"], row["label"], source) for row in rows]


def manual_sentences(data: Path) -> list[Example]:
    """Sentences of reference manuals, taken to be neutral: they teach that "fatal error" is no complaint."""
    examples, chance = [], random.Random(0)
    for path in sorted((data / "english").glob("technical-*.txt.xz")):
        paragraphs = [line for line in read_lines(path) if line and "!" not in line and "hank" not in line]
        tokens = tokenize(chance.sample(paragraphs, min(len(paragraphs), MANUAL_SENTENCES)))
        bounds = sentence_bounds(tokens)
        for number in chance.sample(range(len(bounds) - 1), len(tokens.texts)):
            first, last = bounds[number], bounds[number + 1] - 1
            text = tokens.texts[tokens.paragraph_ids[first]][tokens.starts[first] : tokens.ends[last]]
            examples.append(Example(text, "neutral", MANUALS))
    return examples


def training_examples(data: Path) -> list[Example]:
    return [example for source in TRAINING for example in labelled(data, source)] + manual_sentences(data)
