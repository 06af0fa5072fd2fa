"""Translate each line of standard input, or the prose of one file, offline and word by word.

One of the two languages must be English. Names, numbers, code, links and markup stay as they are, and so does a
word that is not known. Expect the gist, not a finished text.
"""

import argparse
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import count

from lexling.errors import LexlingError
from lexling.translation.passage import Translation, Translator
from lexling.translation.sentence import AlignedWord
from lexling_server.cli.console import Console, terminal_safe, terminal_width

COLUMN_GAP = "  "


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", nargs="?", default="-", metavar="FILE", help="print this whole file in translation")
    add("--from", dest="source", metavar="L", help="the language of the text, such as pt (default: auto)")
    add("--to", dest="target", metavar="L", help="the language wanted (default: the translation.target setting, or en)")
    add("--alternatives", type=int, nargs="?", const=3, default=0, metavar="N", help="also the next best N (default 3)")
    add("--aligned", action="store_true", help="show each word's meaning under it, then the translation")
    add("--format", choices=("text", "json"), default="text", help="json: one object a line")


def _aligned_rows(words: Sequence[AlignedWord], room: int) -> Iterator[tuple[str, str]]:
    """Pairs of lines, with each word above its meaning."""
    above, below, used = "", "", 0
    for word in words:
        text, meaning = terminal_safe(word.text), terminal_safe(word.translation).strip() or "·"
        width = max(terminal_width(text), terminal_width(meaning))
        if used and used + width > room:
            yield above.rstrip(), below.rstrip()
            above, below, used = "", "", 0
        above += text + " " * (width - terminal_width(text)) + COLUMN_GAP
        below += meaning + " " * (width - terminal_width(meaning)) + COLUMN_GAP
        used += width + len(COLUMN_GAP)
    if used:
        yield above.rstrip(), below.rstrip()


def _show(translation: Translation, arguments: argparse.Namespace, console: Console) -> None:
    def shown(text: str) -> str:
        return "\n".join(map(terminal_safe, text.replace("\r\n", "\n").split("\n"))) if console.is_terminal else text

    if arguments.format == "json":
        console.print_json(asdict(translation))
        return
    for above, below in _aligned_rows(translation.words, shutil.get_terminal_size().columns):
        console.print(above)
        console.print(console.paint(below, "cyan"))
    console.print(shown(translation.text.removesuffix("\n")))
    for rank, alternative in enumerate(translation.alternatives, 2):
        console.print(console.paint(f"  {rank}. {shown(alternative)}", "dim"))
    if arguments.aligned:
        console.print()


def _default_target(console: Console) -> str:
    from lexling.project.places import absolute
    from lexling_server.cli.inputs import Finder

    return Finder(console).project_of(absolute(".")).settings.translation_target


def _translate_file(translator: Translator, path: str, console: Console) -> Translation:
    from lexling.project.places import absolute
    from lexling.project.sources import read_text
    from lexling_server.cli.inputs import Finder

    file = absolute(path)
    project = Finder(console).project_of(file.parent)
    text = read_text(file, path, project.settings.encoding)
    return translator.document(text, project.format_of(file), lambda done: console.progress(done, len(text)))


def run(arguments: argparse.Namespace, console: Console) -> int:
    target = arguments.target or _default_target(console)
    aligned = arguments.aligned or arguments.format == "json"
    translator = Translator(arguments.source, target, arguments.alternatives, aligned)
    if arguments.path != "-":
        _show(_translate_file(translator, arguments.path, console), arguments, console)
        return 0
    numbers = count(1)
    for lines in console.input_batches():
        for line, outcome, number in zip(lines, translator.lines(lines), numbers, strict=False):
            if isinstance(outcome, LexlingError):
                console.error(f"line {number}: {outcome}")
                _show(Translation(line, None, target, (), ()), arguments, console)
            else:
                _show(outcome, arguments, console)
        console.flush()
    return 0
