"""Build the models for tags, lemmas, names and phrases. Each stage uses the models of the stages before it."""

from pathlib import Path

from lexling.models.store import model_path, write_model
from training.corpus import english_corpus
from training.sources import add_wordnet_argument, training_parser
from training.syntax.contexts import corpus_contexts, key_corpus
from training.syntax.entity_data import Passage, country_names, read_passages
from training.syntax.inflection import build_inflection
from training.syntax.labellers import generic_acronyms, train_names, train_tagger
from training.syntax.parser import train_parser
from training.syntax.profiles import build_profiles
from training.syntax.teacher import model_labelled_passages
from training.syntax.treebank import read_split
from training.syntax.wordnet import WordNet

STAGES = ("inflection", "profiles", "tags", "names", "phrases")


def _passages(data: Path, work: Path, wordnet: WordNet) -> list[Passage]:
    passages = read_passages(data, wordnet)
    return passages + model_labelled_passages(data, work, passages)


def main() -> None:
    parser = training_parser(__doc__)
    add_wordnet_argument(parser)
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES)
    args = parser.parse_args()
    sentences, wordnet = read_split(args.data, "train"), WordNet(args.wordnet)
    corpus = english_corpus(args.data, args.work)
    passages = _passages(args.data, args.work, wordnet) if {"profiles", "names"} & set(args.stages) else []
    if "inflection" in args.stages:
        write_model(model_path("syntax/inflection"), build_inflection(key_corpus(corpus), wordnet, sentences))
    if "profiles" in args.stages:
        contexts = corpus_contexts(corpus, args.work)
        write_model(model_path("syntax/profiles"), build_profiles(contexts, wordnet, sentences, passages))
    if "tags" in args.stages:
        arrays, pairs = train_tagger(sentences)
        write_model(model_path("syntax/tags"), arrays, {"tags": pairs})
    if "names" in args.stages:
        facts = {"generic": generic_acronyms(corpus), "countries": sorted(country_names())}
        write_model(model_path("syntax/names"), train_names(passages), facts)
    if "phrases" in args.stages:
        write_model(model_path("syntax/phrases"), *train_parser(sentences))


if __name__ == "__main__":
    main()
