"""Hover for Chinese and Japanese words: reading, dictionary form, part of speech and English senses."""

from bisect import bisect_right
from typing import TYPE_CHECKING

from lexling.syntax.glossary import word_class
from lexling.text.tokens import has_cjk
from lexling.text.words import normalize
from lexling_server.lsp.core import HoverSection, Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.markdown import escape

if TYPE_CHECKING:
    from lexling.cjk.glosses import Gloss

# Where the grammars of these languages have another name for a tag than English grammar has.
OWN_CLASSES = {"ja": {"ADP": "particle", "SCONJ": "particle", "X": "expression"}, "zh": {"X": "expression"}}


def _describe(text: str, gloss: "Gloss", language: str) -> str:
    text = normalize(text)
    heading = f"**{escape(text)}**" + (f" {escape(gloss.reading)}" if gloss.reading not in ("", text) else "")
    if gloss.is_unknown:
        return f"{heading} · not in the dictionary" + "; the reading is a guess" * (gloss.reading not in ("", text))
    facts = [heading, OWN_CLASSES[language].get(gloss.upos) or word_class(gloss.upos, "", gloss.lemma)]
    if gloss.lemma != text:
        facts.append(f"a form of **{escape(gloss.lemma)}**")
    return "\n".join([" · ".join(facts), *(f"- {escape(sense)}" for sense in gloss.senses)])


def explain(document: Document, offset: int) -> HoverSection | None:
    located = document.prose.locate(offset) if document.settings.hover else None
    if not located or not has_cjk(located[1].text):
        return None
    from lexling.cjk.language import document_leaning
    from lexling.cjk.passages import read_passages, stretches

    base, paragraph, inside = located
    skipped, text = max((stretch for stretch in stretches(paragraph.text) if stretch[0] <= inside), default=(0, ""))
    inside -= skipped
    (passage,) = read_passages([text], document.project.spelling.words, document_leaning(document.text))
    number = bisect_right(passage.starts, inside) - 1
    if number < 0 or inside > passage.end(number) or not has_cjk(passage.words[number]):
        return None
    word, inflected = passage.word(number), passage.inflected_word(number)
    shown = [inflected or word, word if inflected and inflected.start != word.start else passage.compound(number)]
    sections = [_describe(found.text, found.gloss, passage.language) for found in shown if found]
    if word.gloss.is_unknown:
        sections[0] += "".join(
            f"\n- {escape(p)}: {escape(', '.join(g.senses))}" for p, g in passage.parts(number) if g.senses
        )
    start, end = paragraph.source_span(skipped + (inflected or word).start, skipped + (inflected or word).end)
    return HoverSection("\n\n".join(sections), base + start, base + end)


def register(server: Server) -> None:
    server.hover_providers.append(explain)
