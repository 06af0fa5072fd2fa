"""Label documents like those in DIR/LABEL/, by naive Bayes, and show the words that decided.

A label can be a category, an author, or spam and ham. About twenty examples of each are a good start.
"""

import argparse
from dataclasses import asdict

from lexling.project.places import absolute
from lexling.topics.bayes import classify, labels_by_folder
from lexling_server.cli.collection import Documents, add_arguments
from lexling_server.cli.console import Console, terminal_safe


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--examples", required=True, metavar="DIR", help="holds a folder of documents for each label")
    add_arguments(parser)
    parser.add_argument("--alone", action="store_true", help="do not let the documents teach one another new words")


def run(arguments: argparse.Namespace, console: Console) -> int:
    examples = Documents([arguments.examples], arguments, console)
    examples.require_some()
    labels = labels_by_folder(examples.index, absolute(arguments.examples))
    documents = Documents(arguments.paths, arguments, console)
    if not arguments.paths:  # the working folder may well hold the examples too
        documents.index = documents.index.updated([], removed=labels)
    documents.require_some()
    verdicts = classify(examples.index, labels, documents.index, arguments.alone)
    if arguments.format == "json":
        console.print_json(
            [asdict(it) | {"path": documents.name(it.path), "probability": round(it.probability, 4)} for it in verdicts]
        )
        return 0
    for verdict in verdicts:
        reason = console.paint(terminal_safe(", ".join(verdict.words) or "a guess: no word tells"), "dim")
        label = console.paint(terminal_safe(verdict.label), "bold")
        console.print(f"{terminal_safe(documents.name(verdict.path))}: {label} {verdict.probability:.0%}  {reason}")
    return 0
