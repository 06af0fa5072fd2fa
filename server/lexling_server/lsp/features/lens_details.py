"""What lies behind each lens: the sentences that set the tone, the passages of a topic, the related documents."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from pygls.exceptions import JsonRpcInvalidParams

from lexling.sentiment.tone import felt_sentences
from lexling.text.cache import batches
from lexling.text.outline import Piece
from lexling.topics.digest import Digest, ParagraphFacts
from lexling.topics.passages import readable, shortened
from lexling.topics.phrases import joined_records
from lexling.topics.search import search
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.features.indexing import workspace_index
from lexling_server.lsp.features.lenses import LENGTH, RELATED, TONE, TOPIC
from lexling_server.lsp.features.places import Details, Item, line_place, offer, tell
from lexling_server.lsp.features.sections import BATCH_CHARACTERS, Sections
from lexling_server.lsp.worker import checkpoint

MOST_ITEMS, DETAIL_CHARACTERS, HITS_PER_PHRASE = 50, 140, 3


class Subject(NamedTuple):
    """The section whose lens was clicked."""

    server: Server
    document: Document
    pieces: list[Piece]
    facts: list[ParagraphFacts]
    digest: Digest

    def item(self, label: str, piece: Piece, start: int, end: int, quoted: tuple[int, int] | None = None) -> Item:
        """Points at a span of a piece, and quotes that span or a wider one."""
        first, last = (piece.start + edge for edge in quoted or (start, end))
        detail = shortened(readable(self.document.prose, piece.offset, piece.paragraph, first, last), DETAIL_CHARACTERS)
        (place,) = self.document.json_ranges([piece.source_span(start, end)])
        return {"label": label, "detail": detail, "uri": self.document.uri, "range": place}


def _tone(subject: Subject) -> Details:
    pairs = zip(subject.pieces, subject.facts, strict=True)
    pieces = [piece for piece, facts in pairs if facts.feeling.positive or facts.feeling.negative]
    felt, first = [], 0
    for batch in batches([piece.text for piece in pieces], BATCH_CHARACTERS):
        checkpoint()
        felt += [sentence._replace(paragraph=first + sentence.paragraph) for sentence in felt_sentences(batch)]
        first += len(batch)
    tone, counts = subject.digest.tone or "neutral", Counter(sentence.label for sentence in felt)
    felt.sort(key=lambda sentence: (sentence.label != tone, -sentence.probability))
    tally = f"{counts['positive']} positive, {counts['negative']} negative" if felt else "none"
    items = [
        subject.item(f"{it.label} ({', '.join(it.words)})", pieces[it.paragraph], it.start, it.end)
        for it in felt[:MOST_ITEMS]
    ]
    return {"title": f"The tone is {tone}. Sentences that show feeling: {tally}.", "items": items}


def _topic(subject: Subject) -> Details:
    """The passages of each key phrase in turn: those here, and the best in other files."""
    records, owners = joined_records([facts.phrases for facts in subject.facts])
    index, ranked = workspace_index(subject.server), list[tuple[float, Item]]()
    for phrase in subject.digest.phrases:
        uses = np.flatnonzero((records["phrase"] == phrase.key) & (records["place"] == 0))
        for rank, use in enumerate(uses[np.unique(owners[uses], return_index=True)[1]][:MOST_ITEMS].tolist()):
            piece, start, end = subject.pieces[owners[use]], int(records["start"][use]), int(records["end"][use])
            quoted = piece.text.rfind(" ", 0, max(start - DETAIL_CHARACTERS // 4, 0)) + 1, len(piece.text)
            ranked.append((rank, subject.item(phrase.text, piece, start, end, quoted)))
        hits = [hit for hit in (search(index, phrase.text) if index else []) if hit.path != str(subject.document.path)]
        for rank, hit in enumerate(hits[:HITS_PER_PHRASE]):
            detail, place = shortened(hit.text, DETAIL_CHARACTERS, hit.matches), (hit.path, hit.line)
            ranked.append((rank + 0.5, {"label": phrase.text, "detail": detail, **line_place(subject.server, *place)}))
    ranked.sort(key=lambda pair: pair[0])
    phrases = ", ".join(phrase.text for phrase in subject.digest.phrases)
    title = f"Passages about {phrases}" if phrases else "There are no key phrases here."
    return {"title": title, "items": [item for _, item in ranked[:MOST_ITEMS]]}


def _length(subject: Subject) -> Details:
    digest, paragraphs = subject.digest, sum(not it.start and it.paragraph.kind != "heading" for it in subject.pieces)
    title = f"{digest.length}; paragraphs: {paragraphs:,}."
    title += f" The tone is {digest.tone}." if digest.tone else ""
    title += f" It is about {', '.join(phrase.text for phrase in digest.phrases)}." if digest.phrases else ""
    return {"title": title, "items": []}


def _related(subject: Subject) -> Details:
    items: list[Item] = [
        {
            "label": f"{near.score:.0%} ({', '.join(near.words[:3])})",
            "detail": shortened(near.text, DETAIL_CHARACTERS),
            **line_place(subject.server, near.path, near.line),
        }
        for near in subject.digest.related
    ]
    return {"title": "Related documents" if items else "No document is related to this.", "items": items}


_CLICKS = {TONE: (_tone, tell), TOPIC: (_topic, offer), LENGTH: (_length, tell), RELATED: (_related, offer)}


def click(server: Server, command: str, uri: object, line: object, options: object) -> Details:
    """`line` is in the section, or None for the whole document. With `{"quiet": true}` nothing is shown."""
    document = server.documents.get(uri) if isinstance(uri, str) else None
    if document is None or not isinstance(line, int | None):
        raise JsonRpcInvalidParams(f"{command} takes the URI of an open document, and a line or null")
    state = document.state(Sections)
    outline, digester = state.outline(document), state.digester(document)
    above = [it for it in outline.sections if line is not None and document.lines.line_of(it.start) <= line]
    pieces = [piece for section in above[-1:] or outline.sections[:1] for piece in outline.pieces(section)]
    texts = [piece.text for piece in pieces]
    digest = digester.digest(texts, workspace_index(server), str(document.path))
    describe, present = _CLICKS[command]
    details = describe(Subject(server, document, pieces, digester.facts(texts), digest))
    if not (isinstance(options, dict) and options.get("quiet")):
        present(server, details)
    return details
