"""Build the trigram model of English word classes: a word's usual tag, or the word itself if it is very common."""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

import lexling
from lexling.arrays import Array, Floats
from lexling.text.cache import batches
from lexling.translation.classes import ANY, EDGE, MARK, NAME, SCORE_STEP, classes_of
from lexling.translation.keys import is_word
from lexling.translation.words import Case, Tag, WordList
from training.corpus import english_corpus
from training.sources import read_lines

TAGGED = ("wikinews", "simple-wikipedia", "oanc-slate", "common-voice")
TAGGED_CHARACTERS, COUNTED_TOKENS = 1_600_000, 1_500_000  # from each source
OWN_CLASS = 6.4  # on Zipf's scale
CAUTION = (20, 60)  # imagined sightings of each context of one class and of two, which follow the shorter context
LEAST_SCORE, MOST_SCORE = -5, 3
_GUESSES = {Tag.ADJECTIVE: "JJ", Tag.NOUN: "NN", Tag.ADVERB: "RB", Tag.VERB: "VB"}


def _seen_tags(data: Path) -> dict[str, Counter[str]]:
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    for source in TAGGED:
        paragraphs = next(batches(read_lines(data / f"english/general-{source}.txt.xz"), TAGGED_CHARACTERS))
        for batch in batches(paragraphs):
            for sentence in lexling.analyze("\n\n".join(batch)).sentences:
                for token in sentence.tokens:
                    tags[token.text.lower()][token.xpos] += 1
    return tags


def _class_name(word: str, seen: Counter[str], words: WordList) -> str:
    if words.frequency(word) >= OWN_CLASS or not is_word(word):
        return word
    if "'" in word:
        return "n't" if word.endswith("n't") else "POS" if words.tags(word.removesuffix("'s")) else "'"
    if seen.total() > 1:
        return seen.most_common(1)[0][0]
    if words.case(word) != Case.LOWER:
        return "NNP"
    if word.endswith(("ing", "ed")):
        return "VBG" if word.endswith("ing") else "VBN"
    return next((name for tag, name in _GUESSES.items() if words.tags(word) & tag), "NNS" if word[-1] == "s" else "NN")


def class_scores(counts: Floats) -> Array:
    """From the counts of trigrams, in steps. No context tells nothing, and an edge hides what lies before it."""
    alone, pairs = counts.sum(axis=(0, 1)) + 1, counts.sum(axis=0)
    alone /= alone.sum()
    pairs = (pairs + CAUTION[0] * alone) / (pairs.sum(axis=1, keepdims=True) + CAUTION[0])
    triples = (counts + CAUTION[1] * pairs) / (counts.sum(axis=2, keepdims=True) + CAUTION[1])
    triples[ANY], triples[:, EDGE] = pairs, pairs[EDGE]
    scores: Array = np.rint(np.log(triples / alone).clip(LEAST_SCORE, MOST_SCORE) / SCORE_STEP).astype(np.int8)
    return scores


def build_classes(data: Path, work: Path, words: WordList) -> dict[str, Array]:
    seen, numbers = _seen_tags(data), {"any": ANY, "": EDGE, "NNP": NAME, "mark": MARK}
    listed = np.array([numbers.setdefault(_class_name(w, seen[w], words), len(numbers)) for w in words], np.uint8)
    corpus, size = english_corpus(data, work), len(numbers)
    classes, counts = classes_of(["x", "", *corpus.keys()[2:]], words, listed), np.zeros(size**3)
    for source, start, end in zip(corpus.sources, corpus.source_bounds, corpus.source_bounds[1:], strict=False):
        if source.startswith("general"):
            stream = classes[corpus.stream[start:end][:COUNTED_TOKENS]]
            counts += np.bincount((stream[:-2] * size + stream[1:-1]) * size + stream[2:], minlength=size**3)
    return {"classes": listed, "scores": class_scores(counts.reshape(size, size, size))}
