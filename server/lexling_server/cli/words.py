"""Propose a project's recurring terms for its dictionary, add words to it, or prune it.

The proposals are printed as a word list, with the likely typos after them as comments.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lexling.errors import LexlingError, LimitError
from lexling.project.dictionaries import add_words, parse_words, remove_words
from lexling.project.places import absolute, shown, user_dictionary
from lexling.project.sources import read_text
from lexling.project.vocabulary import Proposal, propose, propose_cjk, unused_entries
from lexling.text.prose import Prose
from lexling.text.tokens import has_cjk
from lexling_server.cli.checking.runner import Checked, Runner
from lexling_server.cli.console import Console, as_utf8, counted, terminal_safe
from lexling_server.cli.inputs import Finder, add_paths_argument


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths_argument(parser)
    action = parser.add_mutually_exclusive_group().add_argument
    action("--accept", action="store_true", help="add the proposed terms, and never the likely typos")
    action("--add", nargs="+", metavar="WORD", help="add these words")
    action("--prune", action="store_true", help="remove the entries that no file of the project uses")
    parser.add_argument("--user", action="store_true", help="add to your own dictionary, not the project's")
    parser.add_argument("--dry-run", action="store_true", help="with --prune, only list the entries")
    parser.add_argument("--min-count", type=int, default=2, metavar="N", help="occurrences of a term (default: 2)")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(arguments: argparse.Namespace, console: Console) -> int:
    if arguments.user and not (arguments.add or arguments.accept):
        raise LexlingError("--user needs --add or --accept")
    if arguments.dry_run and not arguments.prune:
        raise LexlingError("--dry-run needs --prune")
    if arguments.add:
        _add(_dictionary(arguments, console), list(map(as_utf8, arguments.add)), console)
    elif arguments.prune:
        _prune(_dictionary(arguments, console), arguments, console)
    else:
        _propose(arguments, console)
    return 0


def _dictionary(arguments: argparse.Namespace, console: Console) -> Path:
    """The one that governs the first path."""
    if arguments.user:
        return user_dictionary()
    path = absolute(arguments.paths[0] if arguments.paths else ".")
    if not path.exists():
        raise LexlingError(f"{arguments.paths[0]}: No such file or directory")
    return Finder(console).project_of(path if path.is_dir() else path.parent).dictionary


def _add(dictionary: Path, words: list[str], console: Console) -> None:
    added = add_words(dictionary, words) if words else []
    console.note(f"Added {counted(len(added), 'word')} to {shown(dictionary)}.")


def _propose(arguments: argparse.Namespace, console: Console) -> None:
    finder = Finder(console, {"rules": {"unknown-word": "warning", "misspelling": "warning"}})
    files: defaultdict[Path, list[Checked]] = defaultdict(list)
    for file in Runner(console).check(finder.find(arguments.paths)):
        files[file.input.project.dictionary].append(file)
    records = []
    for dictionary, governed in files.items():
        terms, typos = propose((file.issues for file in governed), arguments.min_count)
        unspaced = [_paragraphs(file.input.parse(file.source)) for file in governed if has_cjk(file.source)]
        terms += propose_cjk(unspaced, governed[0].input.project.spelling.words, arguments.min_count)
        for kind, proposals in (("term", terms), ("typo", typos)):
            records += [{"kind": kind, "dictionary": shown(dictionary), **found._asdict()} for found in proposals]
        if arguments.format == "text":
            _print_list(shown(dictionary), terms, typos, console)
        if arguments.accept:
            _add(user_dictionary() if arguments.user else dictionary, [term.word for term in terms], console)
    if arguments.format == "json":
        console.print_json(records)
    elif not records:
        console.note("No recurring terms and no likely typos.")
    elif all(record["kind"] == "typo" for record in records):
        console.note("No recurring terms. If a listed word is right, add it with `lexling words --add WORD`.")
    elif not arguments.accept:
        console.note("Add the terms with `lexling words --accept`, or any word with `lexling words --add WORD`.")


def _print_list(dictionary: str, terms: list[Proposal], typos: list[Proposal], console: Console) -> None:
    def print_line(entry: str, proposal: Proposal) -> None:
        tally = f"# {counted(proposal.occurrences, 'time')} in {counted(proposal.files, 'file')}"
        console.print(f"{terminal_safe(entry):35} {console.paint(tally, 'dim')}")

    if terms:
        console.print(console.paint(f"# Recurring terms for {terminal_safe(dictionary)}", "bold"))
    for term in terms:
        print_line(term.word, term)
    if typos:
        console.print(console.paint("# Likely typos", "bold"))
    for typo in typos:
        print_line(f"# {typo.word} -> {typo.correction or '?'}", typo)


def _prune(dictionary: Path, arguments: argparse.Namespace, console: Console) -> None:
    """Reads everything that the dictionary governs, source code too, whatever was named: any file may need a word."""
    if not dictionary.exists():
        raise LexlingError(f"there is no {shown(dictionary)} to prune")
    entries = parse_words(read_text(dictionary, shown(dictionary)))
    unused = unused_entries(entries, _paragraphs_by_file(dictionary.parent, console))
    if console.errors:
        raise LexlingError("nothing was pruned, because a file that could not be read may use the words")
    if unused and not arguments.dry_run:
        remove_words(dictionary, frozenset(unused))
    if arguments.format == "json":
        console.print_json(unused)
    else:
        console.write("".join(f"{terminal_safe(word)}\n" for word in unused))
    verb = "Would remove" if arguments.dry_run else "Removed"
    console.note(f"{verb} {counted(len(unused), 'unused word')} from {shown(dictionary)}.")


def _paragraphs_by_file(folder: Path, console: Console) -> Iterator[list[str]]:
    inputs = Finder(console, {"include": ["*.*"]}).find([shown(folder)])
    for number, item in enumerate(inputs):
        console.progress(number, len(inputs), "Reading")
        try:
            yield _paragraphs(item.parse(item.decode(item.read())))
        except LimitError:  # such as minified code: it is never checked, so it needs no word
            continue
        except LexlingError as error:
            console.error(error)


def _paragraphs(prose: Prose) -> list[str]:
    return [paragraph.text for _, paragraph in prose.paragraphs()]
