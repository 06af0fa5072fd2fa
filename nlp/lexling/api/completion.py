"""Predictive text from Python."""

from collections.abc import Iterable

from lexling.api.arguments import at_least_one, word_list
from lexling.completion.completer import MOST_OFFERS, Completer, Completion, Surroundings
from lexling.completion.passages import WordTable
from lexling.completion.places import find_place
from lexling.errors import LexlingError
from lexling.markup.reader import read_prose
from lexling.spelling.findings import DIALECTS, Dialect, SpellingOptions
from lexling.text.words import fold


def complete(
    text: str,
    offset: int | None = None,
    format: str = "text",
    *,
    count: int = MOST_OFFERS,
    dialect: Dialect | None = None,
    words: Iterable[str] = (),
) -> list[Completion]:
    """The likeliest words at an offset, by default the text's end; best first. Nothing is kept between calls.

    Each one's `text` replaces `text[start:offset]`. `words` are a project's own terms, in their usual case.
    """
    offset = len(text) if offset is None else offset
    if not 0 <= offset <= len(text):
        raise LexlingError(f"the offset {offset} lies outside the text, which has {len(text)} characters")
    if dialect is not None and dialect not in DIALECTS:
        raise LexlingError(f"there is no dialect {dialect!r}; choose from {', '.join(DIALECTS)}")
    at_least_one("count", count)
    if (place := find_place(read_prose(text, format), offset)) is None:
        return []
    table, terms = WordTable(), word_list(words)
    around = Surroundings(SpellingOptions(dialect, frozenset(map(fold, terms))), [table.encode_terms(terms)])
    completer = Completer(table)
    completer.memory.keep_whole(around.options.words)
    return completer.complete(place, around, count)
