"""The labelled texts that the model is fitted on, and those on which its settings are chosen."""

import random
import re
from pathlib import Path
from typing import Any, NamedTuple

from scipy.special import expit

from lexling.sentiment.classifier import LABELS
from lexling.text.sentences import sentence_bounds
from lexling.text.tokens import tokenize
from training.sources import read_lines, read_records

MANUAL_SENTENCES = 1500  # from each technical source
SOFTNESS = 0.3
_PERSONAL = re.compile(r"!|\b(?:I|[Tt]hanks?|love|hate|happy|excited|proud|sorry)\b")  # some manuals hold blog posts


class Source(NamedTuple):
    name: str
    register: str
    weight: float  # of each text; large sets are held back so that small ones are heard
    neutral_rating: float = 0.5  # where there are ratings, how far from zero neutral reaches


class Example(NamedTuple):
    text: str
    shares: tuple[float, ...]  # of each of LABELS
    source: Source


TRAINING = (
    Source("goemotions-train", "talk", 0.4),
    Source("vader-tweets-train", "talk", 1),
    Source("poem-train", "talk", 0.3),
    Source("senti4sd-train", "technical", 2),
    Source("premo-train", "technical", 1.5),
    Source("vader-nyt-train", "editorial", 1.5),
    Source("vader-movies-train", "criticism", 1, neutral_rating=0.8),
    Source("vader-amazon-train", "review", 1.2),
    Source("cebab-train", "review", 0.3),
    Source("dynasent-r1-dev", "review", 2),
    Source("dynasent-r2-dev", "review", 1),
)
MANUALS = Source("manuals", "manual", 0.2)


def _shares(row: dict[str, Any], source: Source) -> tuple[float, ...]:
    """A mean rating near a boundary counts partly for the label on each side."""
    if "score" not in row:
        return tuple(float(row["label"] == label) for label in LABELS)
    positive, negative = (float(expit((sign * row["score"] - source.neutral_rating) / SOFTNESS)) for sign in (1, -1))
    return positive, negative, 1 - positive - negative


def labelled(data: Path, source: Source) -> list[Example]:
    rows = read_records(data / "sentiment" / f"{source.name}.jsonl.xz")
    return [Example(row["text"], _shares(row, source), source) for row in rows]


def manual_sentences(data: Path) -> list[Example]:
    """Sentences of reference manuals, taken to be neutral: they teach that "fatal error" is no complaint."""
    examples, chance = [], random.Random(0)
    for path in sorted((data / "english").glob("technical-*.txt.xz")):
        paragraphs = [line for line in read_lines(path) if line and not _PERSONAL.search(line)]
        tokens = tokenize(chance.sample(paragraphs, min(len(paragraphs), MANUAL_SENTENCES)))
        bounds = sentence_bounds(tokens)
        for number in chance.sample(range(len(bounds) - 1), len(tokens.texts)):
            first, last = bounds[number], bounds[number + 1] - 1
            text = tokens.texts[tokens.paragraph_ids[first]][tokens.starts[first] : tokens.ends[last]]
            examples.append(Example(text, _shares({"label": "neutral"}, MANUALS), MANUALS))
    return examples


def training_examples(data: Path) -> list[Example]:
    return [example for source in TRAINING for example in labelled(data, source)] + manual_sentences(data)
