"""Hover that explains a word: its entity, part of speech, lemma, frequency and phrase."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from lexling.syntax.glossary import ENTITY_NAMES, FORM_NAMES, PHRASE_NAMES, ROLES, commonness, word_class
from lexling.text.words import PLACEHOLDER, Kind, fold
from lexling_server.lsp.core import HoverSection, Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.markdown import escape

if TYPE_CHECKING:
    from lexling.syntax.entities import Entity
    from lexling.syntax.phrases import Phrase
    from lexling.syntax.spot import Spot

LONGEST_QUOTE = 9  # words
LONGEST_WORD = 60


def spot_of(document: Document, offset: int) -> "Spot | None":
    from lexling.syntax.spot import spot_at

    return spot_at(document.prose, offset, document.project.spelling.words)


def _shown(text: str) -> str:
    return escape(text if len(text) <= 2 * LONGEST_WORD else text[:LONGEST_WORD] + "…").strip()


def _quoted(spot: "Spot", first: int, end: int) -> str:
    if end - first <= LONGEST_QUOTE:
        return f"*{_shown(spot.quote(first, end))}*"
    return f"*{_shown(spot.quote(first, first + LONGEST_QUOTE - 4))} … {_shown(spot.quote(end - 2, end))}*"


def _entity_line(spot: "Spot", entity: "Entity") -> str:
    from lexling.syntax.entities import NAME_LABELS
    from lexling.syntax.occurrences import Occurrences

    occurrences = Occurrences(spot)
    name = occurrences.full_name(entity)
    count = max(len(occurrences.mentions(name, entity.label)), 1)
    counted = f", {count:,} mention{'s' * (count > 1)}" if count > 1 or entity.label in NAME_LABELS else ""
    return f"**{_shown(name)}**: {ENTITY_NAMES[entity.label]}{counted}"


def _frequency(word: str) -> str:
    from lexling.lm.ngrams import english_ngrams

    ngrams = english_ngrams()
    (number,) = ngrams.vocabulary.ids([fold(word)])
    if number < 0:
        return "very rare"
    share = float(ngrams.frequencies[number])
    return f"{commonness(share)} (1 word in {float(f'{math.exp(-share):.2g}'):,.0f})"


def _word_line(spot: "Spot") -> str:
    tagged, word = spot.tagged, spot.words.text(spot.word)
    upos, xpos, lemma = str(tagged.upos[spot.word]), str(tagged.xpos[spot.word]), tagged.lemmas[spot.word]
    meaning = word_class(upos, xpos, lemma)
    if form := FORM_NAMES.get(xpos):
        is_own_lemma = xpos in ("VB", "VBP") and lemma == fold(word)
        meaning += f", {form}" if is_own_lemma else f", {form} of *{_shown(lemma)}*"
    heading = "" if spot.entity and spot.entity.text == word else f"**{_shown(word)}**: "
    frequency = f" · {_frequency(word)}" if spot.kind == Kind.WORD and spot.is_one_token else ""
    return f"{heading}{meaning} · `{upos}` `{xpos}`{frequency}"


def _role(spot: "Spot", head: int) -> tuple["Phrase", str] | None:
    """The whole phrase that a word heads, and what it does in the phrase around it."""
    for outer, inner in pairwise(spot.phrases):
        if inner.head == head and (wording := ROLES.get(inner.role)):
            return inner, f"{wording} {_quoted(spot, outer.head, outer.head + 1)}"
    return None


def _phrase_lines(spot: "Spot") -> Iterator[str]:
    """What the word does in its phrase, and what that phrase does in the sentence."""
    in_longer_entity = spot.entity and spot.entity.end_token - spot.entity.first_token > 1
    if (own := _role(spot, spot.word)) and not (own[0].children or in_longer_entity):
        yield own[1]
    inner = next((phrase for phrase in reversed(spot.phrases) if phrase.children), None)
    if inner is None or inner.label not in PHRASE_NAMES:
        return
    place = f"in the {PHRASE_NAMES[inner.label]} {_quoted(spot, inner.first, inner.end)}"
    whole, role = _role(spot, inner.head) or (inner, "")
    is_noun = ROLES.get(whole.role, "").endswith(" of")
    if not role or (whole.role == "conj" and whole.label in ("S", "SBAR")):
        yield place
    elif whole is inner:
        yield f"{place}, {role}" if is_noun else f"{place}, which {role}"
    else:  # such as a noun phrase within its prepositional phrase
        yield place
        yield f"{_quoted(spot, whole.first, whole.end)} {'is the ' * is_noun}{role}"


def explain(document: Document, offset: int) -> HoverSection | None:
    spot = spot_of(document, offset) if document.settings.hover else None
    if not (spot and spot.is_on_word and spot.is_english) or PLACEHOLDER in spot.words.text(spot.word):
        return None
    entity, is_word = spot.entity, spot.kind in (Kind.WORD, Kind.NUMBER)
    if not (is_word or entity):
        return None
    lines = [_entity_line(spot, entity)] if entity else []
    if is_word:
        lines += [_word_line(spot), *_phrase_lines(spot)]
    span = spot.span(entity.first_token, entity.end_token) if entity else spot.span(spot.word, spot.word + 1)
    return HoverSection("  \n".join(lines), *span)


def _warm_up(document: Document) -> None:
    first = next(document.prose.paragraphs(), None)
    if first and first[1].text:
        explain(document, first[0] + first[1].source_starts[0])


def register(server: Server) -> None:
    server.hover_providers.append(explain)
    server.warm_ups.append(_warm_up)
