"""Print chrF on the everyday test sentences with the language models, and with none and the other weights retuned."""

from pathlib import Path

import numpy as np

from lexling.translation.candidates import Feature
from lexling.translation.direction import Direction, direction
from lexling.translation.installed import ENGLISH, language_codes
from lexling.translation.languages import language
from lexling.translation.passage import Translation, Translator
from training.sources import training_parser
from training.translation.chrf import chrf, statistics
from training.translation.parallel import read_pairs
from training.translation.tuning import read_examples, starting_weights, tune

MODELS = [Feature.SMALL_MODEL, Feature.LARGE_MODEL, Feature.SMALL_MODEL_GAPS, Feature.LARGE_MODEL_GAPS]
TUNING_SENTENCES = 200


def score(path: Path, code: str) -> float:
    sources, references = zip(*read_pairs(path), strict=True)
    found = zip(Translator(code, ENGLISH).lines(sources), references, strict=True)
    rows = [statistics([line.text], reference)[0] for line, reference in found if isinstance(line, Translation)]
    return round(chrf(np.sum(rows, axis=0)), 1)


def switch_off_models(way: Direction, development: Path) -> None:
    way.weights = starting_weights(way)
    way.weights[:, MODELS] = 0
    way.weights[:, [Feature.WORDS, Feature.LETTERS]] = 0.1  # these mostly pay back what the models charge for a word
    tune(way, read_examples(way, [read_pairs(development)[:TUNING_SENTENCES]]), way.weights)


def main() -> None:
    folder = training_parser(__doc__).parse_args().data / "translation/everyday"
    for code in language_codes()[1:]:
        test = folder / f"{code}-en.test.tsv.xz"
        with_models = score(test, code)
        switch_off_models(direction(language(code), language(ENGLISH)), folder / f"{code}-en.dev.tsv.xz")
        print(f"{code}: {with_models} with the language models, {score(test, code)} without", flush=True)


if __name__ == "__main__":
    main()
