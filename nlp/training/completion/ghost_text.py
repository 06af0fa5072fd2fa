"""Measure ghost text on the dev documents that the ranker has not seen: how often it shows, and how often it is right.

It is right if the text goes on with exactly what it shows, up to a word's end.
"""

import random
import re
from collections import Counter

from lexling.completion.completer import Completer, Surroundings
from lexling.completion.passages import WordTable
from lexling.completion.places import find_place
from lexling.markup.reader import read_prose
from training.completion.examples import GENRES, dev_documents
from training.sources import training_parser

AFTER_SPACE = re.compile(r"(?<= )(?=\S)[^\W\d_]*")
STRIDE = 7


def type_document(text: str, choose: random.Random, counts: dict[str, Counter[str]]) -> None:
    completer, prose = Completer(WordTable()), None
    for word in list(AFTER_SPACE.finditer(text))[::STRIDE]:
        offsets = {"after a space": word.start()}
        if len(word[0]) > 1:
            offsets["inside a word"] = choose.randrange(word.start() + 1, word.end())
        for moment, offset in offsets.items():
            prose = read_prose(text[:offset], "text", prose)
            place = find_place(prose, offset)
            counts[moment]["places"] += 1
            if place and (ghost := completer.continue_text(place, Surroundings())):
                right = re.compile(rf"{re.escape(ghost.text)}(?!\w)").match(text, ghost.start)
                counts[moment].update(shown=1, right=bool(right), words=len(ghost.text.split()))


def main() -> None:
    data = training_parser(__doc__).parse_args().data
    for genre in GENRES:
        choose, counts = random.Random(0), {"after a space": Counter[str](), "inside a word": Counter[str]()}
        for paragraphs in dev_documents(data, genre, held_out=True):
            type_document("\n\n".join(paragraphs), choose, counts)
        for moment, n in counts.items():
            print(
                f"{genre}, {moment}: shown at {n['shown'] / n['places']:.1%} of {n['places']} places,",
                f"{n['right'] / n['shown']:.1%} right, {n['words'] / n['shown']:.2f} words long",
            )


if __name__ == "__main__":
    main()
