"""A summary made of a document's own sentences."""

from collections.abc import Sequence

import numpy as np

from lexling.text.sentences import sentence_bounds
from lexling.text.tokens import tokenize
from lexling.text.words import Kind
from lexling.topics.terms import are_content_words, rarity, terms_of

FEWEST_WORDS, MOST_WORDS = 6, 50
COVERED = 0.3  # what is left of a term's weight once a chosen sentence has it
GAP = 0.5  # on a sentence's score, for each formula or reference that a quotation must leave out
_ENDINGS = tuple('.!?。！？"”’)')


def key_sentences(paragraphs: Sequence[str], count: int, whole_words: frozenset[str] = frozenset()) -> list[str]:
    """The sentences that together cover the weightiest terms, in their own order (SumBasic, with an IDF)."""
    tokens = tokenize(paragraphs, whole_words)
    bounds = sentence_bounds(tokens)
    sentences = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
    content = are_content_words(tokens.forms)[tokens.form_ids]
    forms = tokens.form_ids[content]
    _, firsts, terms, counts = np.unique(terms_of(tokens.forms)[forms], True, True, True)
    weights = np.log(counts + 0.5) * (rarity(tokens.forms)[forms[firsts]] - 4).clip(0.5, 8)
    owners, held = np.divmod(np.unique(sentences[content] * len(firsts) + terms), max(len(firsts), 1))
    lengths = np.bincount(sentences[tokens.kinds != Kind.PUNCTUATION], minlength=len(bounds) - 1)
    whole = np.array([form.endswith(_ENDINGS) for form in tokens.forms], bool)[tokens.form_ids[bounds[1:] - 1]]
    gaps = np.bincount(sentences, np.array([form == "…" for form in tokens.forms], bool)[tokens.form_ids], len(lengths))
    opening = 1 + 1 / (1 + np.arange(len(lengths)) / 3)
    fitness = (whole & (lengths >= FEWEST_WORDS) & (lengths <= MOST_WORDS)) * opening / (lengths + 10) ** 0.7
    fitness *= GAP**gaps
    chosen = []
    for _ in range(count):
        scores = np.bincount(owners, weights[held], len(lengths)) * fitness
        if not scores.any():
            break
        chosen.append(int(scores.argmax()))
        fitness[chosen[-1]] = 0
        weights[held[owners == chosen[-1]]] *= COVERED
    spans = [(bounds[sentence], bounds[sentence + 1] - 1) for sentence in sorted(chosen)]
    return list(dict.fromkeys(paragraphs[tokens.paragraph_ids[a]][tokens.starts[a] : tokens.ends[b]] for a, b in spans))
