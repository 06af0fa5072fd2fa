"""Find the passages that best answer a query, best first.

Words match by stem, whatever their case and accents. Headings and the opening of a document count for more.
"""

import argparse

from lexling.errors import LexlingError
from lexling.topics.search import search
from lexling_server.cli.collection import Documents, add_arguments, positive, print_passage, print_place
from lexling_server.cli.console import Console


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", metavar="QUERY", help="a few words; quote them")
    add_arguments(parser)
    parser.add_argument("--limit", type=positive, default=20, metavar="N", help="the most passages (default: 20)")


def run(arguments: argparse.Namespace, console: Console) -> int:
    if not any(map(str.isalnum, arguments.query)):
        raise LexlingError("the query has no words")
    documents = Documents(arguments.paths, arguments, console)
    hits = search(documents.index, arguments.query, arguments.limit)
    if arguments.format == "json":
        console.print_json(
            [
                {
                    "path": documents.name(hit.path),
                    "line": hit.line,
                    "score": round(hit.score, 4),
                    "text": hit.text,
                    "matches": hit.matches,
                }
                for hit in hits
            ]
        )
        return 0
    for hit in hits:
        print_place(console, documents.name(hit.path), hit.line)
        print_passage(console, hit.text, hit.matches)
    if not hits:
        console.note(f"No passage matches. Documents searched: {documents.index.file_count:,}.")
    return 0
