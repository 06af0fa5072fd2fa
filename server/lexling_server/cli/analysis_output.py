"""The formats of `lexling analyze`. Each printer takes an analysis and the number of its document."""

from collections.abc import Iterator

from lexling.api.analysis import Analysis
from lexling.syntax.chunks import FLAT
from lexling.syntax.glossary import ENTITY_NAMES
from lexling.syntax.phrases import Phrase, dependencies
from lexling.syntax.sentences import Sentence
from lexling_server.cli.console import Console, json_text, terminal_safe, terminal_width

HEADINGS = ("word", "lemma", "upos", "xpos", "entity")
WIDEST_COLUMN = 24


def _plain_tree(phrase: Phrase) -> dict[str, object]:
    places = {"first": phrase.first, "end": phrase.end, "head": phrase.head}
    return {"label": phrase.label, **places, "role": phrase.role, "children": list(map(_plain_tree, phrase.children))}


def _plain_sentence(sentence: Sentence) -> dict[str, object]:
    fields = sentence._asdict()
    fields["tokens"] = [
        {"start": start, "end": end, "text": text, "lemma": lemma, "upos": upos, "xpos": xpos}
        for start, end, text, lemma, upos, xpos in sentence.tokens
    ]
    fields["entities"] = [entity._asdict() for entity in sentence.entities]
    return fields | {"tree": _plain_tree(tree)} if (tree := fields.pop("tree")) else fields


def print_json(analysis: Analysis, _number: int, console: Console) -> None:
    sentiment = {"label": analysis.sentiment.label, "score": round(analysis.sentiment.score, 4)}
    frame = json_text(analysis._asdict() | {"sentiment": sentiment, "sentences": []})
    console.write(frame.removesuffix("]}"))  # a sentence at a time, or a book's JSON would take gigabytes
    for place, sentence in enumerate(analysis.sentences):
        console.write(", " * (place > 0) + json_text(_plain_sentence(sentence)))
    console.print("]}")


def _entity_tags(sentence: Sentence) -> Iterator[tuple[str, bool]]:
    """For each token, the label of its entity or nothing, and whether it opens the entity."""
    for token in sentence.tokens:
        entity = next((it for it in sentence.entities if it.start <= token.start < it.end), None)
        yield (entity.label, entity.start == token.start) if entity else ("", False)


def _one_line(text: str) -> str:
    return terminal_safe(" ".join(text.split()))


def _conllu_rows(sentence: Sentence) -> Iterator[str]:
    tokens, tree = sentence.tokens, sentence.tree
    arcs = dependencies(tree, len(tokens)) if tree and tree.label != FLAT else None
    text, reached = _one_line(sentence.text), 0
    for number, (token, (label, opens)) in enumerate(zip(tokens, _entity_tags(sentence), strict=True)):
        form = _one_line(token.text)
        reached = text.find(form, reached) + len(form)
        notes = [f"NER={'B' if opens else 'I'}-{label}"] if label else []
        notes += ["SpaceAfter=No"] if text[reached : reached + 1].strip() else []
        head, relation = (str(arcs[number][0] + 1), arcs[number][1]) if arcs else ("", "")
        columns = (form, _one_line(token.lemma), token.upos, token.xpos, "", head, relation, "", "|".join(notes))
        yield "\t".join([str(number + 1), *(column or "_" for column in columns)])


def print_conllu(analysis: Analysis, number: int, console: Console) -> None:
    for place, sentence in enumerate(analysis.sentences, 1):
        comments = ["# newdoc"] * (place == 1) + [
            f"# sent_id = {number}-{place}",
            f"# text = {_one_line(sentence.text)}",
        ]
        console.print("\n".join([*comments, *_conllu_rows(sentence), ""]))


def _table(sentence: Sentence) -> list[str]:
    rows = [HEADINGS]
    for token, (label, opens) in zip(sentence.tokens, _entity_tags(sentence), strict=True):
        entity = ENTITY_NAMES[label] if opens else "…" * bool(label)
        rows.append((_one_line(token.text), _one_line(token.lemma), token.upos, token.xpos, entity))
    columns = []
    for cells in zip(*rows, strict=True):
        widths = list(map(terminal_width, cells))
        widest = min(max(widths), WIDEST_COLUMN)
        columns.append([cell + " " * (widest - width) for cell, width in zip(cells, widths, strict=True)])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def _tree_lines(sentence: Sentence, phrase: Phrase) -> Iterator[str]:
    """A phrase of single words stands on one line."""
    label = f"{phrase.label} ({phrase.role})" if phrase.role not in ("", "root") else phrase.label
    if not any(child.children for child in phrase.children):
        yield f"{label}  {_one_line(' '.join(token.text for token in sentence.tokens[phrase.first : phrase.end]))}"
        return
    yield label
    for child in phrase.children:
        branch, trunk = ("└─ ", "   ") if child is phrase.children[-1] else ("├─ ", "│  ")
        for depth, line in enumerate(_tree_lines(sentence, child)):
            yield (trunk if depth else branch) + line


def print_table(analysis: Analysis, _number: int, console: Console) -> None:
    for sentence in analysis.sentences:
        heading, *rows = _table(sentence)
        tree = ["", *_tree_lines(sentence, sentence.tree)] if sentence.tree else []
        console.print(console.paint(_one_line(sentence.text), "bold") + "\n")
        console.print("".join(f"  {line}".rstrip() + "\n" for line in (console.paint(heading, "dim"), *rows, *tree)))
    console.print(f"language: {analysis.language}")
    console.print(f"sentiment: {analysis.sentiment.label} ({analysis.sentiment.score:+z.2f})")
    console.print(f"key phrases: {_one_line(', '.join(analysis.keyphrases)) or 'none'}")
