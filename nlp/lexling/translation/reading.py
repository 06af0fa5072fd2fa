"""Read paragraphs as sentences of units."""

from collections.abc import Sequence
from itertools import pairwise

from lexling.markup.edits import is_plain
from lexling.text.sentences import sentence_bounds
from lexling.text.tokens import Tokens, tokenize
from lexling.text.words import NUMBER_KEY, PLACEHOLDER, Kind, kind_of, normalize
from lexling.translation.figures import is_scaled_figure
from lexling.translation.keys import INVERTED_MARKS, QUESTION, is_word, key_of, split_elision
from lexling.translation.languages import Language
from lexling.translation.layout import is_escaped_word, is_markup
from lexling.translation.literals import field_places, with_literals_joined
from lexling.translation.units import Original, Stretch, Unit

# Those that a name or a number follows, and that the shared splitter lacks.
ABBREVIATIONS = frozenset("av bzw dra ee ggf hr inkl mlle mme nr núm pág profa sra sres srta vgl".split())  # noqa: SIM905
RESPELLINGS = {"ss": "ß", "oe": "œ"}  # as Swiss writers and plain keyboards have them

_Piece = tuple[str, str, int]  # how it is shown, its key and its kind


def _bounds(tokens: Tokens, language: Language) -> list[int]:
    """The shared splitter knows English. It would cut `z. B.`, `am 3. Mai` and `« Oui ! »`, and not after `„Ja.“`."""
    texts = [*map(tokens.forms.__getitem__, tokens.form_ids.tolist()), "", ""]
    spaced_quotes = "?" in language.spaced_marks

    def continues(token: int) -> bool:
        before = texts[token - 2] if texts[token - 1] == "." else ""
        ordinal = language.capitalizes_nouns and before.isdigit() and len(before) <= 2
        initial = len(before) == 1 and before.isalpha() and texts[token + 1] == "."
        return ordinal or initial or before.lower() in ABBREVIATIONS or (texts[token] == "»" and spaced_quotes)

    after_quotations = (
        token + 1
        for token, text in enumerate(texts)
        if text in ("“", "«", "»") and texts[token - 1] in (".", "?", "!") and texts[token + 1][:1].isupper()
        if (tokens.glued[token] or (text == "»" and spaced_quotes)) and not tokens.glued[token + 1]
    )
    usual = (token for token in sentence_bounds(tokens).tolist()[1:-1] if not continues(token))
    return sorted({*tokens.bounds.tolist(), *usual, *after_quotations})


def _key(shown: str, kind: int, language: Language) -> str:
    key, words = key_of(shown, kind, language.code), language.words
    if key == PLACEHOLDER:
        return NUMBER_KEY if is_scaled_figure(shown) else key
    for plain, proper in RESPELLINGS.items():
        if plain in key and not words.tags(key) and words.tags(key.replace(plain, proper)):
            return key.replace(plain, proper)
    return key


def _pieces(form: str, kind: int, language: Language) -> list[_Piece]:
    if len(pieces := split_elision(form, language.elisions)) == 1:
        return [(form, _key(form, kind, language), kind)]
    return [(shown, _key(shown, kind_of(shown), language), kind_of(shown)) for shown in pieces]


def _units(stretch: Stretch, pieces: Sequence[tuple[int, _Piece]], fields: set[int], language: Language) -> list[Unit]:
    """`pieces` come after their places in the stretch's text."""
    (prose, offset, paragraph, span), units = stretch, list[Unit]()
    for place, (shown, key, kind) in pieces:
        start, end = paragraph.source_span(span.start + place, span.start + place + len(shown))
        start, end = start + offset, end + offset
        if place in fields:
            key = PLACEHOLDER
        elif (written := prose.source[start:end]) != shown and is_word(key):
            key = key if is_escaped_word(written) or is_plain(prose, start, end) else PLACEHOLDER  # markup inside it
        if units and start < units[-1].end:
            continue
        gap = prose.source[units[-1].end : start] if units else ""
        if key == "'" and units and not gap and normalize(units[-1].key + key) in language.elisions:  # l'« ami »
            units[-1].end, units[-1].key, units[-1].shown = end, units[-1].key + key, units[-1].shown + shown
        else:
            units.append(Unit(start, end, "", shown, key, kind, gap, gap != " " and is_markup(gap, is_word(key))))
    return units


def _marked(units: list[Unit]) -> list[Unit]:
    """The sentence with QUESTION before it if it asks, in place of its own inverted marks."""
    kept: list[Unit] = []
    for unit, after in zip(units, [*units[1:], None], strict=True):
        if unit.key in INVERTED_MARKS.values() and after is not None and not after.after_markup:
            after.gap, after.after_markup = unit.gap, unit.after_markup
            after.start = after.start if kept else unit.start
        else:
            kept.append(unit)
    if len(kept) > 1 and kept[-1].key == "?" and kept[0].key != QUESTION:
        kept.insert(0, Unit(kept[0].start, kept[0].start, "", "", QUESTION, Kind.PUNCTUATION))
    return kept


def sentences_of(stretches: Sequence[Stretch], language: Language) -> list[Original]:
    """One call for many stretches is much faster than a call for each."""
    texts = [stretch.text for stretch in stretches]
    tokens, fields = (
        tokenize(texts, language=None if language.spaced else language.code),
        list(map(field_places, texts)),
    )
    by_form = [_pieces(*form, language) for form in zip(tokens.forms, tokens.form_kinds.tolist(), strict=True)]
    sentences = []
    for first, last in pairwise(_bounds(tokens, language)):
        stretch, pieces = stretches[number := tokens.paragraph_ids.item(first)], []
        for place, form in zip(tokens.starts[first:last].tolist(), tokens.form_ids[first:last].tolist(), strict=True):
            pieces.append((place, (own := by_form[form])[0]))
            if len(own) > 1:
                pieces.append((place + len(own[0][0]), own[1]))
        units = _units(stretch, pieces, fields[number], language)
        units = with_literals_joined(units, stretch.prose)
        sentences.append(Original(stretch, _marked(units)))
    return sentences
