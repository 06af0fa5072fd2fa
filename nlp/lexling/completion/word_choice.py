"""Other words for the one under the cursor: synonyms that suit the sentence, in the same form."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lexling.completion.dialects import habitual_dialect, in_dialect
from lexling.completion.recurrent import sigmoid
from lexling.completion.synonyms import find_candidates, follows_article
from lexling.lm.ngrams import english_ngrams
from lexling.markup.edits import Edit, is_plain
from lexling.models.network import Network
from lexling.models.store import load_model
from lexling.spelling.articles import article_for
from lexling.spelling.findings import SpellingOptions
from lexling.spelling.lexicon import english_lexicon
from lexling.text.language import paragraph_languages
from lexling.text.prose import Prose
from lexling.text.tokens import Tokens, tokenize
from lexling.text.words import fold, match_case

MOST_CHOICES, LEAST_CHANCE = 5, 0.6
# They take other complements than their synonyms: "allows you to go" is not "lets you to go", nor "said so" "told so".
_OWN_GRAMMAR = frozenset(["let", "lets", "letting", "tell", "tells", "telling", "told"])
REACH = 600  # characters that are read on either side


class Choice(NamedTuple):
    word: str
    edits: list[Edit]  # the word's, after its article's if that changes too


@cache
def _judge() -> Network:
    return Network(load_model("completion/choices"))


def _fitting_words(tokens: Tokens, index: int, options: SpellingOptions) -> list[str]:
    if paragraph_languages(tokens)[0] != "en" or not (found := find_candidates(tokens, index)):
        return []
    chances, old = sigmoid(_judge()(found.features)[:, 0]), tokens.text(index)
    dialect = options.dialect or habitual_dialect(english_ngrams().ids(tokens))
    taken = {fold(tokens.text(near)) for near in range(max(index - 2, 0), min(index + 3, len(tokens)))}
    spellings: dict[str, str] = {}  # one for each word, however dialects spell it
    for number in np.argsort(-chances, kind="stable")[: int((chances >= LEAST_CHANCE).sum())]:
        word = in_dialect(found.words[number], dialect)
        if word not in taken and _OWN_GRAMMAR.isdisjoint((word, fold(old))):
            spellings.setdefault(in_dialect(word, "en-US"), word)
    spellings.pop(in_dialect(fold(old), "en-US"), None)
    words = list(spellings.values())
    accepted = english_lexicon().accepts(words, options)
    return [match_case(word, old) for word, known in zip(words, accepted, strict=True) if known][:MOST_CHOICES]


def word_choices(prose: Prose, offset: int, options: SpellingOptions) -> list[Choice]:
    """For the word that holds the offset or ends there, best first."""
    if (located := prose.locate(offset)) is None:
        return []
    base, paragraph, inside = located
    cut = max(inside - REACH, 0)
    tokens = tokenize([paragraph.text[cut : inside + REACH]])
    touched = np.flatnonzero((tokens.starts <= inside - cut) & (inside - cut <= tokens.ends) & tokens.is_word)
    if not len(touched) or _in_compound(tokens, int(touched[0])):
        return []

    def replacement(index: int, text: str) -> Edit:
        start, end = paragraph.source_span(cut + int(tokens.starts[index]), cut + int(tokens.ends[index]))
        return Edit(base + start, base + end, text)

    index, choices = int(touched[0]), []
    for word in _fitting_words(tokens, index, options):
        edits, article = [replacement(index, word)], article_for(fold(word))
        if article and follows_article(tokens, index) and fold(old := tokens.text(index - 1)) != article:
            edits.insert(0, replacement(index - 1, match_case(article, old)))
        if all(is_plain(prose, edit.start, edit.end) for edit in edits):
            choices.append(Choice(word, edits))
    return choices


def _in_compound(tokens: Tokens, index: int) -> bool:
    """Half of "well-known" has no synonyms."""
    return any(
        0 <= near < len(tokens) and tokens.text(near) == "-" and tokens.glued[max(near, index)]
        for near in (index - 1, index + 1)
    )
