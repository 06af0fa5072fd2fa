"""Build the English sentiment model, and print its macro-F1 on development sets that it has not seen."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.metrics import f1_score

from lexling.lm.ngrams import english_ngrams
from lexling.models.store import Model, model_path, write_model
from lexling.sentiment.classifier import sentiments
from lexling.sentiment.features import Lexicon
from lexling.text.tokens import tokenize
from training.corpus import english_corpus
from training.sentiment.examples import MANUALS, Example, training_examples
from training.sentiment.lexicon import build_lexicon, grow, seed_ratings
from training.sentiment.meanings import word_vectors
from training.sentiment.model import train
from training.sentiment.synthetic import synthetic_examples
from training.sources import read_records, training_parser

COMMON_WORDS = 35_000
DEVELOPMENT = ("goemotions-dev", "vader-nyt-dev", "premo-dev", "evaluation-only/sst3-dev")


def vocabulary(examples: Sequence[Example]) -> list[str]:
    tokens, counts = tokenize([it.text for it in examples if it.source != MANUALS]), Counter[str]()
    for key, count in zip(tokens.form_keys, np.bincount(tokens.form_ids).tolist(), strict=True):
        counts[key] += count
    repeated = (word for word, count in counts.items() if count > 1)
    words = {*english_ngrams().vocabulary.tolist()[:COMMON_WORDS], *repeated, *seed_ratings()}
    return sorted(word for word in words if word.replace("'", "").isalpha())


def main() -> None:
    args = training_parser(__doc__).parse_args()
    examples = training_examples(args.data)
    words = vocabulary(examples)
    meanings = word_vectors(words, args.work)
    corpus = english_corpus(args.data, args.work)
    lexicon = build_lexicon(words, grow(words, meanings, corpus))
    examples += synthetic_examples(examples, corpus, Lexicon(Model(lexicon)))
    write_model(model_path("sentiment/english"), train(examples, lexicon, words, meanings))
    for name in DEVELOPMENT:
        rows = read_records(args.data / "sentiment" / f"{name}.jsonl.xz")
        said = [sentiment.label for sentiment in sentiments([row["text"] for row in rows])]
        print(name, round(100 * f1_score([row["label"] for row in rows], said, average="macro"), 1))


if __name__ == "__main__":
    main()
