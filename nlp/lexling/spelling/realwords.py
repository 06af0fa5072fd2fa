"""Proposes other words for ones that are spelled right but may not be the ones meant.

Every token has a few rivals, so they are thinned in steps of rising cost, each a generous bound on the next.
"""

import numpy as np

from lexling.arrays import Array, Bools, Floats, Ints, expand_ranges
from lexling.spelling.articles import article_for
from lexling.spelling.confusions import NO_WORD, Relation
from lexling.spelling.context import Replacements
from lexling.spelling.findings import Rule
from lexling.spelling.passage import Passage
from lexling.spelling.proposals import Proposals, feature_rows
from lexling.text.words import Kind, normalize

# What a rival's rate plus its possible gain, its gain in word pairs and its gain in n-grams must reach.
LEAST_POSSIBLE, LEAST_IN_PAIRS, LEAST_IN_NGRAMS = 14.0, 5.0, 6.0
# Log odds. A wrong ending misleads a reader less than a wrong word, and the corpus knows too little about terms
# and names.
ENDING_PENALTY, TERM_PENALTY, NAME_PENALTY = 0.8, 5.0, 2.0
CONFUSION_BONUS = 0.8  # everyday writers confuse more than the programmers whose typos set the rates
CLASH_BONUS = 10.0  # where a rule of grammar speaks against the typed word
_NEVER_AFTER_ARTICLES = ("and", "or", "is", "are", "of", "as", "at", "into")
_BEFORE_VERBS = "to can cannot can't could will would should must may might please let's don't i you we they".split()  # noqa: SIM905


def _article_clashes(passage: Passage) -> Ints:
    """1 for an "a" or "an" that the next word's sound rules out, -1 for one that it confirms."""
    clashes, tokens = np.zeros(len(passage.tokens), np.int8), passage.tokens
    articles = np.flatnonzero(passage.marks("a", "an")[:-1] & ~tokens.opens_paragraph[1:])
    # Before a mark or one of these words, it is a letter or a mention: "a and b".
    articles = articles[~tokens.glued[articles + 1] & ~passage.marks(*_NEVER_AFTER_ARTICLES)[articles + 1]]
    following = articles + 1 + (passage.marks('"', "'")[articles + 1] & passage.beside(tokens.is_word, articles + 1, 1))
    forms, form_of_token = np.unique(tokens.form_ids[following], return_inverse=True)
    by_form = [article_for(normalize(tokens.forms[form]) or " ") or "" for form in forms.tolist()]
    wanted = np.fromiter(map(len, by_form), int, len(by_form))[form_of_token]  # "a" and "an" differ in length
    clashes[articles] = np.where(wanted == (tokens.ends - tokens.starts)[articles], -1, wanted > 0)
    return clashes


def _pair_gains(passage: Passage, tokens: Ints, meant: Ints) -> Floats:
    """A replacement's gain, judged by the pairs that it forms with its two neighbours alone."""
    model, stream, places = passage.models.ngrams, passage.stream, passage.places[tokens]
    last = np.where(meant[:, 1] == NO_WORD, meant[:, 0], meant[:, 1])
    typed = model.score_pairs(stream[:-1], stream[1:])
    gains: Floats = model.score_pairs(stream[places - 1], meant[:, 0]) + model.score_pairs(last, stream[places + 1])
    return gains - typed[places - 1] - typed[places]


def _in_dialect(passage: Passage, meant: Array) -> Bools:
    if passage.options.dialect is None:
        return np.ones(len(meant), bool)
    lexicon = passage.models.lexicon
    entries = lexicon.ids(passage.models.ngrams.vocabulary.take(meant[:, 0]))
    return lexicon.in_dialect(entries, passage.options.dialect)


def _words_in_context(passage: Passage) -> Ints:
    """The words that their neighbours can speak against: not one alone in quotes, nor one amid Chinese or Japanese."""
    words = np.flatnonzero(passage.checked & ~passage.by_form(passage.form_in_dictionary))
    cjk, quote = passage.tokens.kinds == Kind.CJK, passage.marks('"', "'")
    amid_cjk = passage.beside(cjk, words, -1) | passage.beside(cjk, words, 1)
    quoted = passage.beside(quote, words, -1) & passage.beside(quote, words, 1) & passage.tokens.glued[words]
    in_licence = passage.marks("express")[words] & passage.beside(passage.marks("or"), words, 1)  # "express or implied"
    return words[~(amid_cjk | quoted | in_licence)]


def propose_for_real_words(passage: Passage) -> Proposals | None:
    confusions, vocabulary, form_ids = (
        passage.models.confusions,
        passage.models.ngrams.vocabulary,
        passage.tokens.form_ids,
    )
    words = _words_in_context(passage)
    starts, ends = confusions.rows(passage.form_hashes)
    owners, rows = expand_ranges(starts[form_ids[words]], ends[form_ids[words]])
    tokens = words[owners]

    scores, _ = passage.ngram_scores
    surprise = -(scores[passage.places] + scores[passage.places + 1])
    relations, verb_expected = confusions.relations[rows], passage.beside(passage.marks(*_BEFORE_VERBS), words, -1)
    clashes = _article_clashes(passage)[tokens] * (relations == Relation.ARTICLE)
    clashes += verb_expected[owners] & (relations == Relation.PHRASAL)
    priors = confusions.rates[rows] + np.float32(CLASH_BONUS) * clashes
    kept = np.flatnonzero(priors + surprise[tokens] > LEAST_POSSIBLE)
    kept = kept[priors[kept] + _pair_gains(passage, tokens[kept], confusions.meant[rows[kept]]) > LEAST_IN_PAIRS]
    replacements = Replacements(passage, tokens[kept], confusions.meant[rows[kept]])
    promising = np.flatnonzero(priors[kept] + replacements.ngram_gains > LEAST_IN_NGRAMS)
    promising = promising[_in_dialect(passage, replacements.meant[promising])]
    if not len(promising):
        return None
    replacements, kept = replacements.only(promising), kept[promising]
    tokens, rows, relations = tokens[kept], rows[kept], relations[kept]
    entries, lexicon = passage.form_entries[form_ids[tokens]], passage.models.lexicon
    columns = [
        confusions.rates[rows],
        clashes[kept],
        *(relations == relation for relation in Relation),
        lexicon.frequencies[entries],
        lexicon.levels[entries] > 40,
        np.log(passage.form_lengths[form_ids[tokens]]),
        replacements.repetition(),
        *replacements.features(),
    ]

    is_ending = (relations >= Relation.FORM) & (relations <= Relation.GRAMMAR)
    penalties = np.float32(ENDING_PENALTY) * is_ending + np.float32(TERM_PENALTY) * (lexicon.levels[entries] == 0)
    penalties += np.float32(NAME_PENALTY) * passage.is_name[tokens]
    penalties -= np.float32(CONFUSION_BONUS) * (relations == Relation.CONFUSION)

    def replacement(row: int) -> str:
        meant = [vocabulary[word] for word in replacements.meant[row].tolist() if word != NO_WORD]
        return " ".join("I" if word == "i" else word for word in meant)

    def rule(row: int) -> Rule:
        return "word-form" if relations[row] >= Relation.DERIVATION else "confused-word"

    return Proposals(tokens, 1, feature_rows(columns), replacement, rule, -penalties)
