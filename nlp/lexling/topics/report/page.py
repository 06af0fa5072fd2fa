"""Lays the report out. The page has no script and can load nothing."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from itertools import takewhile
from pathlib import PurePath

from lexling import __version__
from lexling.syntax.entities import NAME_LABELS
from lexling.topics.files import REPORT_OPENING
from lexling.topics.passages import shortened
from lexling.topics.report.charts import bar, tone_strip, zipf_plot
from lexling.topics.report.facts import DocumentFacts, Facts
from lexling.topics.report.markup import Content, Markup, tag

POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
ENTITY_HEADINGS = {"PER": "People", "ORG": "Organisations", "LOC": "Places", "PRODUCT": "Products"}
ENTITIES, OPEN_DOCUMENTS, GROUPS, PLACES, ISSUES = 10, 10, 100, 6, 1000
UNFOLDED_ROWS, UNFOLDED_CARDS = 15, 4
Namer = Callable[[str], str]


def _ranking(rows: Sequence[tuple[str, int]]) -> Markup:
    most = max((count for _, count in rows), default=1)
    return tag(
        "ol.ranking", (tag("li", tag("span", text), bar(n / most), tag("span.count", f"{n:,}")) for text, n in rows)
    )


def _note(text: str) -> Markup:
    return tag("p.note", text)


def _more(shown: int, total: int, advice: str = "") -> Content:
    return _note(f"{shown:,} of {total:,} are shown. {advice}") if total > shown else None


def _folded(items: Sequence[Markup], shown: int, wrap: Callable[[Sequence[Markup]], Markup]) -> Content:
    """The first items, and the rest a click away."""
    rest = items[shown:]
    return [
        wrap(items[:shown]),
        tag("details.rest", tag("summary", f"{len(rest):,} more"), wrap(rest)) if rest else None,
    ]


def _topics(facts: Facts, name: Namer) -> Content:
    if facts.topics is None:
        return _note("There is too little text to find topics.")
    cards = (
        tag(
            "article.card",
            tag("div.share", tag("b", f"{topic.share:.0%}"), bar(topic.share / facts.topics.topics[0].share)),
            tag("h3", ", ".join(topic.words[:3])),
            tag("p", ", ".join(topic.words[3:])),
            tag("ul.paths", (tag("li", name(path)) for path in topic.examples[:3])),
        )
        for topic in facts.topics.topics
    )
    return tag("div.grid", cards)


def _document(document: DocumentFacts, name: Namer, is_open: bool) -> Markup:
    digest, path = document.digest, name(document.path)
    heading = tag("span.name", tag("b", shortened(document.title, 100) or path), tag("small", document.title and path))
    tone = tag(f"span.tone.{digest.tone}", digest.tone) if digest.tone else tag("span")
    return tag(
        "details.document",
        tag("summary", heading, tone_strip(document.stretches), tone),
        tag("ul.chips", (tag("li", phrase.text) for phrase in digest.phrases)),
        tag("blockquote", (tag("p", text, dir="auto") for text in document.summary)) if document.summary else None,
        _note(digest.length),
        **({"open": ""} if is_open else {}),
    )


def _documents(facts: Facts, name: Namer) -> Content:
    few = len(facts.documents) <= OPEN_DOCUMENTS
    return [
        _note(
            "Each strip runs from a document's start to its end: positive sentences rise above the line, and negative "
            "ones fall below it. A row opens to show key phrases and key sentences."
        ),
        _folded([_document(it, name, few) for it in facts.documents], UNFOLDED_ROWS, partial(tag, "div.card.rows")),
        _more(len(facts.documents), len(facts.paths), "They are the longest, and the entities come from them."),
    ]


def _entities(facts: Facts, _: Namer) -> Content:
    cards = [
        tag("article.card", tag("h3", ENTITY_HEADINGS[label]), _ranking(facts.entities[label].most_common(ENTITIES)))
        for label in NAME_LABELS
        if facts.entities.get(label)
    ]
    return tag("div.grid", cards) if cards else _note("No names were found.")


def _vocabulary(facts: Facts, _: Namer) -> Content:
    vocabulary = facts.vocabulary
    if not vocabulary.words:
        return _note("There are no words.")
    once = (vocabulary.counts == 1).mean()
    caption = f"The dashed line is Zipf's law. {once:.0%} of the distinct words occur only once."
    return tag(
        "div.grid.halves",
        tag("article.card", tag("h3", "Count against rank"), zipf_plot(vocabulary), _note(caption)),
        tag("article.card.columns", tag("h3", "Commonest content words"), _ranking(vocabulary.content_words)),
    )


def _duplicates(facts: Facts, name: Namer) -> Content:
    cards = [
        tag(
            "article.card",
            tag("h3", f"{len(group.places):,} times, {group.overlap:.0%} the same"),
            tag("blockquote", tag("p", shortened(group.places[0].text, 260), dir="auto")),
            tag("ul.paths", (tag("li", f"{name(place.path)}:{place.line}") for place in group.places[:PLACES])),
            _more(PLACES, len(group.places)),
        )
        for group in facts.duplicates[:GROUPS]
    ]
    if not cards:
        return _note("No passage is repeated.")
    return [
        _folded(cards, UNFOLDED_CARDS, partial(tag, "div.grid.halves")),
        _more(GROUPS, len(facts.duplicates), "“lexling similar” lists them all."),
    ]


def _findings(facts: Facts, name: Namer) -> Content:
    issues = [(path, issue) for path, found in facts.issues.items() for issue in found]
    if not issues:
        return _note("Nothing was found.")
    rows = [
        tag(
            "tr",
            tag("td.place", f"{name(path)}:{issue.line}:{issue.column}"),
            tag("td", tag("mark", issue.text)),
            tag("td", ", ".join(issue.suggestions[:3])),
            tag("td.rule", issue.rule),
        )
        for path, issue in issues[:ISSUES]
    ]
    head = tag("tr", (tag("th", text) for text in ("Place", "Text", "Suggestions", "Rule")))
    rules = Counter(issue.rule for _, issue in issues).most_common()
    return [
        tag("ul.chips", (tag("li", f"{rule}: {count:,}") for rule, count in rules)),
        _folded(rows, UNFOLDED_ROWS, lambda part: tag("div.card.rows", tag("table", head, part))),
        _more(ISSUES, len(issues), "“lexling check” lists them all."),
    ]


_SECTIONS = {
    "Topics": _topics,
    "Documents": _documents,
    "Entities": _entities,
    "Vocabulary": _vocabulary,
    "Duplicates": _duplicates,
    "Findings": _findings,
}


def render(facts: Facts, title: str) -> str:
    levels = zip(*(PurePath(path).parent.parts for path in facts.paths), strict=False)
    depth = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))

    def name(path: str) -> str:
        """A page that is passed on should not say where on a disk its documents were."""
        return "/".join(PurePath(path).parts[depth:])

    totals = {
        "Documents": len(facts.paths),
        "Words": int(facts.vocabulary.counts.sum()),
        "Distinct words": len(facts.vocabulary.words),
        "Repeated passages": len(facts.duplicates),
        "Findings": sum(map(len, facts.issues.values())),
    }
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", Markup((files(__package__) / "style.css").read_text("utf-8"))),
    )
    body = tag(
        "body",
        tag(
            "header",
            tag("h1", title),
            tag("dl.totals", (tag("div", tag("dt", text), tag("dd", f"{n:,}")) for text, n in totals.items())),
        ),
        tag("nav", (tag("a", text, href=f"#{text.lower()}") for text in _SECTIONS)),
        tag("main", (tag("section", tag("h2", it), lay(facts, name), id=it.lower()) for it, lay in _SECTIONS.items())),
        tag("footer", f"Made by Lexling {__version__}"),
    )
    return f"{REPORT_OPENING}\n{tag('html', head, body, lang='en')}\n"
