"""Word segmentation from Python."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import chain, pairwise

from lexling.api.arguments import word_list
from lexling.errors import LexlingError
from lexling.markup.limits import check_paragraph
from lexling.text.cache import batches
from lexling.text.tokens import tokenize
from lexling.text.words import fold

LANGUAGES = ("zh", "ja", "en")


def segment(text: str, language: str | None = None, *, words: Iterable[str] = ()) -> list[str]:
    """The words and punctuation marks of a text, in order and as they are written.

    Each line is recognised as Chinese or Japanese, unless `language` is `zh` or `ja`. With `en`, English that is
    written without spaces is split too. `words` stay whole.
    """
    whole_words = frozenset(word_list(words))
    return list(chain.from_iterable(segment_lines(text.removeprefix("\ufeff").splitlines(), language, whole_words)))


def segment_lines(lines: Sequence[str], language: str | None, words: frozenset[str]) -> list[list[str]]:
    if language not in (None, *LANGUAGES):
        raise LexlingError(f"cannot segment {language!r}; the languages are {', '.join(LANGUAGES)}")
    check_paragraph(max(map(len, lines), default=0))
    rows: list[list[str]] = []
    for batch in batches(lines):
        tokens = tokenize(batch, words, None if language == "en" else language)
        forms = list(map(tokens.forms.__getitem__, tokens.form_ids.tolist()))
        rows += [forms[first:end] for first, end in pairwise(tokens.bounds.tolist())]
    if language != "en":
        return rows
    from lexling.cjk.english import split_english

    split = cache(partial(split_english, project_words=frozenset(map(fold, words))))
    return [[word for token in row for word in split(token)] for row in rows]
