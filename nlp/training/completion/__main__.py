"""Build the word vectors and the models of predictive text and word choice. The English n-grams must be built first.

Finished stages are kept in the work folder, and a later run takes them from there.
"""

from collections.abc import Callable, Mapping

import numpy as np

from lexling.arrays import Array
from lexling.completion.capitals import english_capitals
from lexling.lm.ngrams import UNKNOWN, english_ngrams
from lexling.lm.vectors import english_vectors
from lexling.models.store import model_path, read_model, write_model
from training.completion.capitals import capitalised, train_capitals
from training.completion.choices import train_choices
from training.completion.examples import GENRES, collect_examples, dev_documents
from training.completion.ranker import train_ranker
from training.completion.recurrent import pack_recurrent, passage_starts, train_recurrent
from training.completion.thesaurus import train_thesaurus
from training.completion.vectors import train_vectors
from training.corpus import english_corpus
from training.sources import add_wordnet_argument, training_parser

RECURRENT_TOKENS = 20_000_000


def main() -> None:
    parser = training_parser(__doc__)
    add_wordnet_argument(parser)
    args = parser.parse_args()

    def stage(name: str, build: Callable[[], Mapping[str, Array]]) -> Mapping[str, Array]:
        path = args.work / f"completion-{name}.lxm"
        if not path.exists():
            write_model(path, build())
        return read_model(path).arrays

    def ship(name: str, arrays: Mapping[str, Array]) -> None:
        write_model(model_path(f"completion/{name}"), arrays)

    corpus = english_corpus(args.data, args.work)
    word_of_form = english_ngrams().vocabulary.ids(corpus.keys(), UNKNOWN)
    ship("vectors", stage("vectors", lambda: train_vectors(word_of_form[corpus.stream])))
    ship("capitals", train_capitals(corpus, word_of_form))

    def recurrent() -> Mapping[str, Array]:
        words, starts = np.arange(len(english_vectors())), passage_starts(corpus.source_bounds, RECURRENT_TOKENS)
        ids, capitals = word_of_form[corpus.stream], capitalised(corpus)[corpus.stream]
        return train_recurrent(ids, capitals, starts, english_vectors().take(words), english_capitals().odds(words))

    ship("recurrent", pack_recurrent(stage("recurrent", recurrent)))
    documents = [document for genre in GENRES for document in dev_documents(args.data, genre, held_out=False)]
    ship("ranker", train_ranker(stage("examples", lambda: collect_examples(documents))))
    ship("thesaurus", train_thesaurus(args.wordnet))
    ship("choices", train_choices(args.data))


if __name__ == "__main__":
    main()
