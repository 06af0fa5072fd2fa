"""Race tags, lemmas and entities against the same parts of spaCy's `en_core_web_sm`, in CPU time on one core."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

from common import conllu

# Each side reads a JSON list of texts, warms up, and prints the seconds of its best round.
TIMER = """
import json, sys, time
texts, times = json.load(sys.stdin), []
work(texts[:50])
for _ in range(3):
    start = time.process_time()
    work(texts)
    times.append(time.process_time() - start)
print(min(times))
"""
OURS = """
from lexling.syntax.entities import find_entities
from lexling.syntax.tagging import tag
def work(texts):
    tagged = tag(texts)
    return tagged.upos, tagged.xpos, tagged.lemmas, find_entities(tagged)
"""
THEIRS = """
import spacy
nlp = spacy.load("en_core_web_sm", exclude=["parser", "senter"])
def work(texts):
    return list(nlp.pipe(texts, batch_size=256))
"""


def seconds(python: str, program: str, texts: list[str]) -> float:
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return float(
        subprocess.check_output([python, "-c", program + TIMER], input=json.dumps(texts), text=True, env=environment)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="a .conllu.xz file")
    parser.add_argument("--spacy-python", default=sys.executable, help="a Python that has spaCy and its model")
    args = parser.parse_args()
    sentences = conllu(args.treebank)
    texts, words = [text for text, _ in sentences], sum(len(words) for _, words in sentences)
    ours, theirs = seconds(sys.executable, OURS, texts), seconds(args.spacy_python, THEIRS, texts)
    figures = {
        "words_per_second": round(words / ours),
        "spacy_words_per_second": round(words / theirs),
        "times_as_fast": round(theirs / ours, 1),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
