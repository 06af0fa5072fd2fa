"""Build the lexicon, the error model, the cloze model, the decision networks and the phrases of licences, in turn."""

from collections.abc import Callable
from pathlib import Path

from lexling.arrays import Array
from lexling.models.store import Model, load_model, model_path, write_model
from lexling.spelling.models import spelling_models
from training.corpus import english_corpus
from training.sources import training_parser
from training.spelling.cloze import train_cloze
from training.spelling.decisions import fit_decisions, gather_examples
from training.spelling.errors import build_errors
from training.spelling.lexicon import build_lexicon
from training.spelling.licences import build_licences
from training.spelling.usage import word_usage

STAGES = ("lexicon", "errors", "cloze", "decisions", "licences")


def main() -> None:
    parser = training_parser(__doc__)
    parser.add_argument("packages", type=Path, help="the folder that fetch.sh filled")
    parser.add_argument("--only", nargs="+", choices=STAGES, default=STAGES)
    args = parser.parse_args()
    corpus = english_corpus(args.data, args.work)
    builders: dict[str, Callable[[], dict[str, Array]]] = {
        "lexicon": lambda: build_lexicon(args.packages, word_usage(corpus)),
        "errors": lambda: build_errors(args.data, args.packages),
        "cloze": lambda: train_cloze(corpus, load_model("english/errors"), args.work / "cloze.pt"),
        "decisions": lambda: fit_decisions(Model(gather_examples(args.data, args.packages, spelling_models()))),
        "licences": lambda: build_licences(args.packages),
    }
    for stage in filter(args.only.__contains__, STAGES):
        write_model(model_path(f"english/{stage}"), builders[stage]())


if __name__ == "__main__":
    main()
