"""How the corpus uses each word: how often, in how many sources, and with which capitals."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from lexling.text.words import Kind, fold, kind_of
from training.corpus import Corpus


@dataclass
class Usage:
    count: int = 0
    share: float = 0.0  # of a text that is half general and half technical
    sources: int = 0  # a bit for each source
    lower_case_sources: int = 0
    inside_sentences: Counter[str] = field(default_factory=Counter)


def word_usage(corpus: Corpus) -> dict[str, Usage]:
    size = len(corpus.forms)
    is_word = np.array([kind_of(form) == Kind.WORD for form in corpus.forms])
    is_word[:2] = False
    counts, sources = np.zeros((2, size), np.int64), np.zeros(size, np.int64)
    for number, name in enumerate(corpus.sources):
        seen = np.bincount(corpus.stream[slice(*corpus.source_bounds[number : number + 2])], minlength=size)
        counts[int(name.startswith("technical"))] += seen
        sources |= (seen > 0).astype(np.int64) << number
    shares = (counts / (counts * is_word).sum(axis=1, keepdims=True)).mean(axis=0)
    inside = np.bincount(corpus.stream[1:][is_word[corpus.stream[:-1]]], minlength=size)
    usage: dict[str, Usage] = {}
    columns = (counts.sum(axis=0), shares, sources, inside, is_word)
    for form, count, share, bits, within, word in zip(corpus.forms, *(c.tolist() for c in columns), strict=True):
        if word:
            use = usage.setdefault(fold(form), Usage())
            use.count, use.share, use.sources = use.count + count, use.share + share, use.sources | bits
            use.lower_case_sources |= bits if form.islower() else 0
            use.inside_sentences[form] += within
    return usage
