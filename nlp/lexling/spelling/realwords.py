"""Proposes other words for ones that are spelled right but may not be the ones meant.

Every token has a few rivals, so they are thinned in steps of rising cost, each a generous bound on the next.
"""

import numpy as np

from lexling.arrays import Array, Bools, Floats, Ints, expand_ranges, has, indices
from lexling.spelling.articles import article_for
from lexling.spelling.confusions import NO_WORD, Relation
from lexling.spelling.findings import Rule
from lexling.spelling.marks import Mark
from lexling.spelling.passage import Passage
from lexling.spelling.proposals import Proposals
from lexling.text.cache import FormMemo
from lexling.text.words import normalize

# What a rival's rate plus its possible gain, its gain in word pairs and its gain in n-grams must reach.
LEAST_POSSIBLE, LEAST_IN_PAIRS, LEAST_IN_NGRAMS = 14.0, 5.0, 6.0
# Log odds. A wrong ending misleads a reader less than a wrong word, and the corpus knows too little about terms
# and names.
ENDING_PENALTY, TERM_PENALTY, NAME_PENALTY = 0.8, 5.0, 2.0
CONFUSION_BONUS = 0.8  # everyday writers confuse more than the programmers whose typos set the rates
CLASH_BONUS = 10.0  # where a rule of grammar speaks against the typed word
NUMBER_BONUS = 6.0  # for "a 8-bit": to the language models, all numbers are alike
_RELATIONS = np.array(Relation.ALL, np.uint8)[:, None]
_RELATION_BONUSES = np.array(
    [
        CONFUSION_BONUS * (n == Relation.CONFUSION) - ENDING_PENALTY * (Relation.FORM <= n <= Relation.GRAMMAR)
        for n in Relation.ALL
    ]
)
_ARTICLES = FormMemo(lambda form: article_for(normalize(form) or " "))


def _clashes(passage: Passage, tokens: Ints, relations: Ints) -> Floats:
    """1 where a rule of grammar speaks for a rival, and -1 where it speaks against it.

    "A" or "an" goes by the next word's sound, unless it is a letter or a mention, as in "a and b".
    """
    clashes = np.zeros(len(tokens), np.float32)
    for row in indices(relations >= Relation.ARTICLE).tolist():
        token = tokens.item(row)
        marks, before, after = passage.marks.item(token), passage.before.item(token), passage.after.item(token)
        if relations.item(row) == Relation.PHRASAL:
            clashes[row] = bool(before & Mark.BEFORE_VERB)
        elif marks & Mark.ARTICLE and not after & (Mark.EDGE | Mark.GLUED | Mark.NO_NOUN):
            is_quoted = bool(after & Mark.QUOTE and passage.after.item(token + 1) & Mark.LETTERS)
            if wanted := _ARTICLES[passage.tokens.text(token + 1 + is_quoted)]:
                clashes[row] = -1 if wanted == passage.key(token) else 1
    return clashes


def _pair_gains(passage: Passage, tokens: Ints, meant: Ints) -> Floats:
    """A replacement's gain, judged by the pairs that it forms with its two neighbours alone."""
    stream, places, (first, second) = passage.stream, passage.places[tokens], meant.T
    lefts = np.concatenate([stream[:-1], stream[places - 1], np.where(second == NO_WORD, first, second)])
    scores = passage.models.ngrams.score_pairs(lefts, np.concatenate([stream[1:], first, stream[places + 1]]))
    gains = scores[len(stream) - 1 :].reshape(2, -1)
    gain: Floats = gains[0] + gains[1] - scores[places - 1] - scores[places]
    return gain


def _in_dialect(passage: Passage, meant: Array) -> Bools:
    lexicon = passage.models.lexicon
    entries = lexicon.ids(passage.models.ngrams.vocabulary.take(meant[:, 0]))
    return lexicon.in_dialect(entries, passage.options.dialect)


def _words_in_context(passage: Passage) -> Ints:
    """The words that their neighbours can speak against: not one alone in quotes, nor one amid Chinese or Japanese."""
    before, after, tokens = passage.before, passage.after, passage.tokens
    apart = has(before | after, Mark.CJK) | (has(before & after, Mark.QUOTE) & tokens.glued)
    return indices(passage.checked & ~(apart | passage.form_in_dictionary[tokens.form_ids]))


def _rivals(passage: Passage) -> tuple[Ints, Ints, Floats, Floats]:
    """The tokens and the rows of confusions that may gain enough in n-grams, with their clashes and their priors."""
    confusions, words = passage.models.confusions, _words_in_context(passage)
    (starts, ends), forms = confusions.rows(passage.tokens.form_hashes), passage.tokens.form_ids[words]
    owners, rows = expand_ranges(starts[forms], ends[forms])
    tokens, scores = words[owners], passage.stream_scores[0]
    clashes = _clashes(passage, tokens, confusions.relations[rows])
    priors = confusions.rates[rows].astype(np.float32) + CLASH_BONUS * clashes
    kept = indices(priors - (scores[:-1] + scores[1:])[passage.places[tokens]] > LEAST_POSSIBLE)
    meant = confusions.meant.take(rows[kept], axis=0)
    kept = kept[priors[kept] + _pair_gains(passage, tokens[kept], meant) > LEAST_IN_PAIRS]
    if passage.options.dialect:
        kept = kept[_in_dialect(passage, confusions.meant[rows[kept]])]
    return tokens[kept], rows[kept], clashes[kept], priors[kept]


def propose_for_real_words(passage: Passage) -> Proposals | None:
    tokens, rows, clashes, priors = _rivals(passage)
    if not len(tokens):
        return None
    confusions, lexicon, spans = passage.models.confusions, passage.models.lexicon, passage.tokens.form_spans
    forms, relations, meant = (
        passage.tokens.form_ids[tokens],
        confusions.relations[rows],
        confusions.meant.take(rows, 0),
    )
    entries = passage.form_entries[forms]
    levels = lexicon.levels[entries]
    features = [
        confusions.rates[rows],
        clashes,
        *(relations == _RELATIONS),
        lexicon.frequencies[entries],
        levels > 40,
        np.log((spans.ends - spans.starts)[forms]),
        passage.uses(tokens, passage.ngram_ids[tokens]),
    ]
    bonuses = _RELATION_BONUSES.take(relations)
    bonuses[levels == 0] -= TERM_PENALTY
    bonuses[has(passage.marks[tokens], Mark.NAME)] -= NAME_PENALTY
    bonuses[(clashes > 0) & has(passage.after[tokens], Mark.NUMBER)] += NUMBER_BONUS

    def replacement(number: int) -> str:
        words = [passage.models.ngrams.vocabulary[word] for word in meant[number].tolist() if word != NO_WORD]
        return " ".join("I" if word == "i" else word for word in words)

    def rule(number: int) -> Rule:
        return "word-form" if relations[number] >= Relation.DERIVATION else "confused-word"

    least_gains = LEAST_IN_NGRAMS - priors
    return Proposals(tokens, 1, meant, least_gains, np.array(features, np.float32), bonuses, replacement, rule)
