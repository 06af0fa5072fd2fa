"""Show the words, lemmas, parts of speech, entities and phrases of a text, with its sentiment and key phrases.

Markup and code blocks are left out. Tags follow Universal Dependencies and the Penn Treebank. Chinese and Japanese get
words, dictionary forms and parts of speech; other languages get only words and sentences.
"""

import argparse
from collections.abc import Iterator
from itertools import count

from lexling.api.analysis import analyze_all
from lexling.errors import LexlingError
from lexling.markup.limits import check_paragraph
from lexling.project.places import absolute
from lexling.text.prose import Block, Paragraph, Prose
from lexling_server.cli.analysis_output import print_conllu, print_json, print_table
from lexling_server.cli.console import Console
from lexling_server.cli.inputs import STANDARD_INPUT, Finder

PRINTERS = {"text": print_table, "json": print_json, "conllu": print_conllu}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", nargs="?", default=STANDARD_INPUT, metavar="PATH", help="a file (default: standard input)")
    add("--lines", action="store_true", help="read each line of standard input as a plain-text document")
    add("--format", choices=PRINTERS, default="text", help="text is a table and a tree for each sentence")
    add("--trees", action=argparse.BooleanOptionalAction, help="parse, which is slower (default: yes, but for json)")


def _line_document(number: int, line: str, console: Console) -> Prose:
    try:
        check_paragraph(len(line))
    except LexlingError as error:
        console.error(f"line {number}: {error}")
        line = ""
    return Prose(line, "text", [Block(line, [Paragraph(line, [0], [0], [len(line)])])], [0])


def _line_batches(console: Console) -> Iterator[list[Prose]]:
    numbers = count(1)
    for lines in console.input_batches():
        yield [_line_document(next(numbers), line, console) for line in lines]


def run(arguments: argparse.Namespace, console: Console) -> int:
    finder, path = Finder(console, {"exclude": []}), arguments.path
    if path != STANDARD_INPUT and arguments.lines:
        raise LexlingError(f"--lines reads standard input; try: lexling analyze --lines < {path}")
    if arguments.lines:
        project, groups = finder.project_of(absolute(".")), _line_batches(console)
    else:
        if path != STANDARD_INPUT and absolute(path).is_dir():
            raise LexlingError(f"{path}: analyze takes one file, not a folder")
        (item,) = finder.find([path])
        project, groups = item.project, iter([[item.parse(item.decode(item.read()))]])
    trees = arguments.format != "json" if arguments.trees is None else arguments.trees
    printed = 0
    for documents in groups:
        for analysis in analyze_all(documents, trees, project.spelling.words):
            printed += 1
            PRINTERS[arguments.format](analysis, printed, console)
        console.flush()
    return 0
