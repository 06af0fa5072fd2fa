"""The English corpus, tokenized once and kept as ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexling.arrays import Ints, bounds_of
from lexling.lm.ngrams import BOUNDARY, RESERVED, padded
from lexling.models.store import nest, read_model, write_model
from lexling.models.words import StringList, build_strings
from lexling.text.cache import batches
from lexling.text.tokens import tokenize
from lexling.text.words import kind_of, model_key, normalize
from training.sources import read_lines


@dataclass(frozen=True)
class Corpus:
    """`stream` holds indexes into `forms`, case kept, with BOUNDARY around each paragraph and two around a document.

    Source `n`, named `sources[n]`, is `stream[source_bounds[n]:source_bounds[n + 1]]`.
    """

    forms: list[str]
    stream: Ints
    sources: list[str]
    source_bounds: Ints

    def keys(self) -> list[str]:
        """Each form as language models see it."""
        return [*RESERVED, *(model_key(form, kind_of(form)) for form in self.forms[len(RESERVED) :])]


def tokenize_corpus(sources: Iterable[tuple[str, Sequence[str]]]) -> Corpus:
    """Build a corpus from named lists of paragraphs."""
    numbers = {form: number for number, form in enumerate(RESERVED)}
    names, streams = [], []
    for name, paragraphs in sources:
        parts: list[Ints] = [np.array([BOUNDARY], np.int32)]
        for batch in batches(paragraphs, 4_000_000):
            tokens = tokenize(batch)
            ids = np.array([numbers.setdefault(normalize(form), len(numbers)) for form in tokens.forms], np.int32)
            parts.append(padded(ids[tokens.form_ids], tokens, 1)[0][1:])
        names.append(name)
        streams.append(np.concatenate(parts))
    return Corpus(list(numbers), np.concatenate(streams), names, bounds_of(np.array([len(s) for s in streams])))


def english_corpus(data: Path, work: Path) -> Corpus:
    path = work / "english-corpus.lxm"
    if not path.exists():
        files = sorted((data / "english").glob("*.txt.xz"))
        corpus = tokenize_corpus((file.name.removesuffix(".txt.xz"), read_lines(file)) for file in files)
        arrays = {"stream": corpus.stream, "source_bounds": corpus.source_bounds}
        write_model(path, arrays | nest("forms", build_strings(corpus.forms)), {"sources": corpus.sources})
    model = read_model(path)
    forms = StringList(model.part("forms")).tolist()
    return Corpus(forms, model["stream"], model.meta["sources"], model["source_bounds"])
