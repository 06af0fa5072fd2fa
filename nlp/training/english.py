"""Build the English n-gram model, and print its perplexity on held-out text."""

import numpy as np

from lexling.lm.ngrams import NgramModel, english_ngrams, padded
from lexling.models.store import model_path, write_model
from lexling.text.tokens import tokenize
from training.corpus import english_corpus
from training.ngrams import train_ngrams
from training.sources import read_lines, training_parser

ORDER, WORDS, NGRAMS = 4, 120_000, 5_000_000


def perplexity(model: NgramModel, paragraphs: list[str]) -> float:
    tokens = tokenize(paragraphs)
    stream, places = padded(model.ids(tokens), tokens, model.order - 1)
    scores, _ = model.score(stream[places[:, None] + np.arange(1 - model.order, 1)])
    return float(np.exp(-scores.mean()))


def main() -> None:
    args = training_parser(__doc__).parse_args()
    write_model(model_path("english/ngrams"), train_ngrams(english_corpus(args.data, args.work), ORDER, WORDS, NGRAMS))
    for path in sorted((args.data / "completion").glob("*-dev.txt.xz")):
        print(path.name, round(perplexity(english_ngrams(), read_lines(path)), 1))


if __name__ == "__main__":
    main()
