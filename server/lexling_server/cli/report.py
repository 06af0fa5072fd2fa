"""Write one self-contained HTML page about some documents.

It shows their topics, tone, key phrases and key sentences, entities, vocabulary, duplicates and findings.
"""

import argparse
from functools import partial
from pathlib import Path

from lexling.errors import LexlingError
from lexling.project.places import absolute
from lexling.topics.report.making import make_report
from lexling_server.cli.collection import Documents, add_arguments
from lexling_server.cli.console import Console


def configure(parser: argparse.ArgumentParser) -> None:
    add_arguments(parser, formats=False)
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    parser.add_argument("--title", help="default: the name of the first path")


def run(arguments: argparse.Namespace, console: Console) -> int:
    output = None if arguments.output in (None, "-") else Path(arguments.output)
    documents = Documents(arguments.paths, arguments, console)
    documents.require_some()
    index = documents.index
    if output and (file := index.file_of(str(absolute(output)))) is not None and index.file_lengths[file]:
        raise LexlingError(f"{output} is one of the documents; write the report elsewhere")
    title = arguments.title or absolute(arguments.paths[0] if arguments.paths else ".").name
    progress = partial(console.progress, label="Reading")
    page = make_report(index, documents.projects, title, console.error, progress, documents.piped)
    if output:
        output.write_text(page, "utf-8")
    else:
        console.write(page)
    return 0
