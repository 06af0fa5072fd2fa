"""Terms: the stems by which words are matched, and which words can say what a text is about."""

import unicodedata
from collections.abc import Sequence

import numpy as np
import regex
import snowballstemmer

from lexling.arrays import Bools, Floats, Hashes, Ints
from lexling.lm.ngrams import UNKNOWN, english_ngrams
from lexling.models.hashing import hash_words
from lexling.text.cache import batches
from lexling.text.stop_words import ENGLISH_STOP_WORDS, STOP_WORDS
from lexling.text.tokens import Tokens, tokenize
from lexling.text.words import CJK_LETTERS, PLACEHOLDER, Kind, fold

LONGEST_WORD = 60
_RAREST = 17.0  # the surprise of a word that the English model does not know
_DROPPED = regex.compile(r"(?<=\p{Latin})\p{M}+|\p{Cs}")  # accents, and half surrogates, which the stemmer refuses
_CONTENT = regex.compile(rf"(?!\p{{Hiragana}}+$)[{CJK_LETTERS}]{{2,}}|(?![{CJK_LETTERS}])\p{{L}}[\w'+#]{{2,}}")


def _plain(word: str) -> str:
    word = fold(word).removesuffix("()")
    return word if word.isascii() else _DROPPED.sub("", unicodedata.normalize("NFKD", word))


def terms_of(words: Sequence[str]) -> Hashes:
    """Each word's term: the hash of its stem, without case or accents."""
    stemmer = snowballstemmer.stemmer("english")
    stemmer.maxCacheSize = 0  # the words are distinct already
    return hash_words(stemmer.stemWords([_plain(word) for word in words]))


def indexable_forms(tokens: Tokens) -> Bools:
    """Which of the forms are words, numbers or identifiers."""
    fitting = np.array([len(form) <= LONGEST_WORD and PLACEHOLDER not in form for form in tokens.forms], bool)
    indexable: Bools = fitting & (tokens.form_kinds != Kind.PUNCTUATION)
    return indexable


def are_content_words(words: Sequence[str]) -> Bools:
    """Which words can name a subject: no function words, numbers, paths or lone characters."""
    return np.array([_is_content_word(word) for word in words], bool)


def _is_content_word(word: str) -> bool:
    folded = fold(word)
    if folded.removesuffix("'s") in (ENGLISH_STOP_WORDS if word.isupper() else STOP_WORDS):  # MIT is not German
        return False
    return bool(_CONTENT.fullmatch(folded)) or (len(folded) == 2 and folded.isalpha() and word.isupper())


def rarity(words: Sequence[str]) -> Floats:
    """How surprising each word is in English at large: an inverse frequency that needs no collection."""
    model = english_ngrams()
    ids = model.vocabulary.ids([fold(word) for word in words], UNKNOWN)
    return np.where(ids == UNKNOWN, _RAREST, -model.frequencies[ids].astype(np.float32))


def content_terms_in(texts: Sequence[str], whole_words: frozenset[str] = frozenset()) -> Hashes:
    """The term of each content word of some paragraphs, with repeats."""
    found = [np.zeros(0, np.uint64)]
    for tokens in (tokenize(batch, whole_words) for batch in batches(texts)):
        found.append(terms_of(tokens.forms)[tokens.form_ids[are_content_words(tokens.forms)[tokens.form_ids]]])
    return np.concatenate(found)


def inverse_frequency(documents: Ints, total: int) -> Floats:
    """The IDF of terms that occur in so many documents. It stays above zero, for folders of two files."""
    weights: Floats = np.log((total + 1) / (np.minimum(documents, total) + 0.5))
    return weights
