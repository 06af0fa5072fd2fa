"""Find the documents that are related to FILE, and the passages elsewhere that nearly repeat one of its own.

With a folder in place of FILE, list every group of near-duplicate passages in it.
"""

import argparse
import os
from dataclasses import asdict

from lexling.project.places import absolute
from lexling.project.sources import read_stream
from lexling.topics.duplicates import LEAST_OVERLAP, LOWEST_OVERLAP, Duplicates, duplicates, duplicates_of
from lexling.topics.files import source_of
from lexling.topics.related import Related, related_to
from lexling_server.cli.collection import Documents, add_arguments, positive, print_passage, print_place
from lexling_server.cli.console import Console, standard_input
from lexling_server.cli.inputs import STANDARD_INPUT

MOST_PLACES = 10  # of one group, as text


def _overlap(text: str) -> float:
    try:
        if LOWEST_OVERLAP <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from {LOWEST_OVERLAP} to 1")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a document, - or a folder")
    add_arguments(parser)
    parser.add_argument("--limit", type=positive, default=10, metavar="N", help="the most documents (default: 10)")
    explanation = f"the share of word pairs that near-duplicates have in common (default: {LEAST_OVERLAP})"
    parser.add_argument("--overlap", type=_overlap, default=LEAST_OVERLAP, metavar="SHARE", help=explanation)


def run(arguments: argparse.Namespace, console: Console) -> int:
    if os.path.isdir(arguments.file):  # noqa: PTH112 - Path.is_dir raises where it may not look
        documents = Documents([arguments.file, *arguments.paths], arguments, console)
        near, groups = [], duplicates(documents.index, arguments.overlap)
    else:
        piped = read_stream(standard_input(), STANDARD_INPUT) if arguments.file == STANDARD_INPUT else None
        documents = Documents(arguments.paths, arguments, console)
        path, _, passages = source_of(absolute(arguments.file), documents.projects, piped).read()
        near = related_to(documents.index, path, passages, arguments.limit)
        groups = duplicates_of(documents.index, path, passages, arguments.overlap)
    (_print_json if arguments.format == "json" else _print_text)(near, groups, documents, console)
    return 0


def _print_json(near: list[Related], groups: list[Duplicates], documents: Documents, console: Console) -> None:
    console.print_json(
        {
            "related": [asdict(it) | {"path": documents.name(it.path), "score": round(it.score, 4)} for it in near],
            "duplicates": [
                {
                    "overlap": round(group.overlap, 4),
                    "places": [asdict(place) | {"path": documents.name(place.path)} for place in group.places],
                }
                for group in groups
            ],
        }
    )


def _print_text(near: list[Related], groups: list[Duplicates], documents: Documents, console: Console) -> None:
    if near:
        console.print(console.paint("Related documents", "bold"))
    for document in near:
        remark = f"{document.score:.0%} alike: {', '.join(document.words)}"
        print_place(console, documents.name(document.path), document.line, remark)
    for number, group in enumerate(groups):
        if near or number:
            console.print()
        console.print(console.paint(f"Repeated {len(group.places)} times, {group.overlap:.0%} the same", "bold"))
        for place in group.places[:MOST_PLACES]:
            print_place(console, documents.name(place.path), place.line)
        if len(group.places) > MOST_PLACES:
            console.print(f"and {len(group.places) - MOST_PLACES} more")
        print_passage(console, group.places[0].text)
    if not near and not groups:
        console.note(f"Nothing is similar. Documents compared: {documents.index.file_count:,}.")
