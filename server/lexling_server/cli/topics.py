"""Find the topics of a folder by latent Dirichlet allocation. The same documents always give the same topics."""

import argparse

from lexling.topics.themes import find_topics
from lexling_server.cli.collection import Documents, add_arguments, positive
from lexling_server.cli.console import Console, terminal_safe

EXAMPLES = 3


def configure(parser: argparse.ArgumentParser) -> None:
    add_arguments(parser)
    parser.add_argument("--count", type=positive, metavar="K", help="how many topics (default: by the amount of text)")


def run(arguments: argparse.Namespace, console: Console) -> int:
    documents = Documents(arguments.paths, arguments, console)
    documents.require_some()
    found = find_topics(documents.index, arguments.count)
    if arguments.format == "json":
        console.print_json(
            {
                "topics": [{"words": topic.words, "share": round(topic.share, 4)} for topic in found.topics],
                "documents": [
                    {"path": documents.name(path), "weights": [round(weight, 4) for weight in weights]}
                    for path, weights in found.documents.items()
                ],
            }
        )
        return 0
    for topic in found.topics:
        console.print(f"{topic.share:4.0%}  {console.paint(terminal_safe(', '.join(topic.words)), 'bold')}")
        for path in topic.examples[:EXAMPLES]:
            console.print(f"      {terminal_safe(documents.name(path))}")
    return 0
