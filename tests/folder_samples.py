"""Small collections of documents for tests of the index and its tools."""

import random

from lexling.markup.reader import read_prose
from lexling.topics.building import Document
from lexling.topics.index import Index
from lexling.topics.passages import passages_of

SUBJECTS = {
    "cooking": "oven flour butter dough recipe sugar pastry kitchen sauce onion garlic bread",
    "sailing": "mast anchor harbour tide rudder deck sailor voyage compass hull keel yacht",
    "software": "compiler server database query thread socket kernel cache parser debugger network buffer",
}


def index_of(texts):
    """From Markdown, by path."""
    return Index.of(Document(path, 1, passages_of(read_prose(text, "markdown"))) for path, text in texts.items())


def article(subject, seed, sentences=6):
    chance, words = random.Random(f"{subject}{seed}"), SUBJECTS[subject].split()
    return " ".join("The {} is with the {} and a {}.".format(*chance.sample(words, 3)) for _ in range(sentences)) + "\n"


def articles(numbers, folder=""):
    """For each subject, a file SUBJECT/NUMBER.md for each number."""
    return {f"{folder}{subject}/{number}.md": article(subject, number) for subject in SUBJECTS for number in numbers}
