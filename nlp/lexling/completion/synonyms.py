"""A word's synonyms in its own form, and the evidence that each would suit its sentence."""

from dataclasses import dataclass

import numpy as np

from lexling.arrays import Floats
from lexling.completion.fit import fit_of
from lexling.completion.thesaurus import english_thesaurus
from lexling.lm.ngrams import UNKNOWN, english_ngrams
from lexling.lm.vectors import english_vectors, topic_weights, unit
from lexling.spelling.articles import article_for
from lexling.syntax.inflection import inflect_all, lemma_candidates
from lexling.syntax.tagging import tag_tokens
from lexling.text.tokens import Tokens
from lexling.text.words import fold

MOST_JUDGED, LEAST_LIKENESS = 16, 0.25


@dataclass(frozen=True)
class Candidates:
    """Synonyms in the form of the word that they would replace, with a row of features for each."""

    words: list[str]
    features: Floats


def follows_article(tokens: Tokens, index: int) -> bool:
    return index > 0 and fold(tokens.text(index - 1)) in ("a", "an")


def _reading(tokens: Tokens, index: int) -> tuple[str, str, str] | None:
    """A token's folded lemma and its two tags; None if the tagger cuts it otherwise."""
    tagged = tag_tokens(tokens)
    at = tagged.token_at(0, int(tokens.starts[index]))
    if at is None or tagged.tokens.text(at) != tokens.text(index):
        return None
    return fold(tagged.lemmas[at]), str(tagged.upos[at]), str(tagged.xpos[at])


def find_candidates(tokens: Tokens, index: int) -> Candidates | None:
    """For a token of one paragraph. Names, auxiliaries and other function words have none."""
    ngrams, vectors = english_ngrams(), english_vectors()
    word = fold(tokens.text(index))
    if not english_thesaurus().has_any(lemma_candidates(word)) or not (reading := _reading(tokens, index)):
        return None
    lemma, upos, xpos = reading
    strengths = english_thesaurus().synonyms(lemma, upos)
    forms = zip(inflect_all(list(strengths), [xpos] * len(strengths)), strengths, strict=True)
    lemmas = {form: other for form, other in forms if form and form != word}
    of_forms = vectors.of(list(lemmas)) @ vectors.of([word])[0]
    of_lemmas = vectors.of(list(lemmas.values())) @ vectors.of([lemma])[0]
    likeness = (of_forms + of_lemmas) / 2
    best = np.argsort(-likeness, kind="stable")[: min(MOST_JUDGED, int((likeness >= LEAST_LIKENESS).sum()))]
    if not (words := [list(lemmas)[number] for number in best]):
        return None
    ids = ngrams.vocabulary.ids([word, *words], UNKNOWN)
    articles = (
        ngrams.vocabulary.ids([article_for(w) or "a" for w in [word, *words]])
        if follows_article(tokens, index)
        else None
    )
    fit = fit_of(ids, articles, tokens, index)
    around = np.delete(ngrams.ids(tokens), index)
    topic = vectors.take(ids) @ unit(topic_weights(around) @ vectors.take(around))
    frequencies = ngrams.frequencies[ids].astype(np.float32)
    strength = np.array([strengths[lemmas[other]] for other in words])
    columns = [
        *strength.T,
        of_forms[best],
        of_lemmas[best],
        likeness[best] - likeness.max(),
        *(np.minimum(measure[1:] - measure[0], 0) for measure in (*fit, topic)),
        fit.left[1:],
        topic[1:],
        frequencies[1:],
        np.full(len(words), frequencies[0]),
        np.full(len(words), np.log(len(strengths))),
        np.array([other[:4] == word[:4] for other in words]),
        *(np.full(len(words), upos == part) for part in ("NOUN", "VERB", "ADJ")),
    ]
    return Candidates(words, np.array(columns, np.float32).T)
