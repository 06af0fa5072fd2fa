"""Find misspellings, confused words, wrong word forms and repeated words.

The exit status is 0 if there are none, 1 if there are some, and 2 if something could not be checked.
"""

import argparse
import os
from collections.abc import Generator
from contextlib import closing

from lexling.errors import LexlingError
from lexling.markup.formats import FORMATS, format_of_name
from lexling.project.values import nearest
from lexling_server.cli.checking.output import OUTPUTS, Tally
from lexling_server.cli.checking.runner import Checked, Runner
from lexling_server.cli.console import INPUT_BYTES_AT_ONCE, Console, standard_input
from lexling_server.cli.inputs import STANDARD_INPUT, Finder, Input, add_paths_argument


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths_argument(parser)
    add = parser.add_argument
    add("--format", choices=OUTPUTS, default="text", help="how to print the findings (default: text)")
    add("--changed-since", metavar="REF", help="report only on lines that changed since this git revision")
    add("--cache", action="store_true", help="reuse the results for unchanged files")
    add("--jobs", type=int, default=0, metavar="N", help="use at most N processes (default: one a core)")

    add = parser.add_argument_group("fixing").add_argument
    add("--fix", action="store_true", help="make the sure corrections, and report the rest")
    add("--diff", action="store_true", help="print what --fix would change, and change nothing")
    add("--interactive", action="store_true", help="make the sure corrections, and ask about the rest")

    add = parser.add_argument_group("input").add_argument
    add("--input-format", metavar="NAME", help="read every file as markdown, rst, latex, commit, ...")
    add("--stdin-filename", metavar="PATH", help="check standard input as if this file held it")
    add("--only-included", action="store_true", help="skip named files of kinds that are skipped in folders")

    add = parser.add_argument_group("settings, over the project's own").add_argument
    add("--dialect", metavar="NAME", help="en-US, en-GB, en-GB-oxendict, en-CA or en-AU")
    add("--rule", action="append", default=[], metavar="RULE=LEVEL", help="such as unknown-word=warning")
    add("--include", action="append", metavar="PATTERN", help="also check the comments of these files")
    add("--exclude", action="append", metavar="PATTERN", help="never check these files")
    add("--encoding", metavar="NAME", help="of the files (default: utf-8)")


def run(arguments: argparse.Namespace, console: Console) -> int:
    if arguments.stdin_filename and not arguments.paths:
        arguments.paths = [STANDARD_INPUT]
    _validate(arguments)
    filters = arguments.fix and not arguments.diff and STANDARD_INPUT in arguments.paths
    output = OUTPUTS[arguments.format](console)
    inputs: list[Input] = []
    tally = Tally()
    try:
        finder = Finder(console, _overrides(arguments))
        inputs = _inputs(arguments, finder)
        tally.excluded = finder.excluded
        with closing(_results(arguments, console, finder, inputs)) as results:
            for checked in results:
                tally.add(checked)
                if filters:
                    for issue in checked.issues:
                        console.note(f"{checked.input.name}:{issue.line}:{issue.column}: {issue.message}")
                elif checked.issues and not arguments.diff:
                    output.add(checked)
    except LexlingError as error:  # such as a missing model: what was found so far is still reported
        console.error(error)
    if filters and not tally.files:
        _give_back(inputs, console)
    output.finish()
    if arguments.format == "text" and (tally.files or not console.errors):
        console.flush()
        console.note(tally.summary())
    return 1 if tally.findings else 0


def _inputs(arguments: argparse.Namespace, finder: Finder) -> list[Input]:
    format = None if arguments.input_format is None else _format_named(arguments.input_format)
    inputs = finder.find(arguments.paths, arguments.stdin_filename, arguments.only_included)
    if format:
        inputs = [item._replace(format=format) for item in inputs]
    return _once_each(inputs) if _fixes(arguments) else inputs


def _results(
    arguments: argparse.Namespace, console: Console, finder: Finder, inputs: list[Input]
) -> Generator[Checked, None, None]:
    runner = Runner(console, arguments.jobs, arguments.cache)
    if arguments.changed_since is not None:
        from lexling_server.cli.checking.changes import Changes

        runner.changes = Changes(arguments.changed_since, arguments.paths)
    if not _fixes(arguments):
        yield from runner.check(inputs)
        return
    from lexling_server.cli.checking.fixing import Fixer

    fixer = Fixer(console, runner, finder.projects, preview=arguments.diff, ask=arguments.interactive)
    with closing(runner.check(inputs)) as results:
        yield from map(fixer.fix, results)


def _give_back(inputs: list[Input], console: Console) -> None:
    """An editor that pipes a text which is excluded, or cannot be checked, must not lose it."""
    console.write_bytes(b"".join(item.piped or b"" for item in inputs))
    while data := standard_input().read(INPUT_BYTES_AT_ONCE):
        console.write_bytes(data)


def _fixes(arguments: argparse.Namespace) -> bool:
    return bool(arguments.fix or arguments.diff or arguments.interactive)


def _validate(arguments: argparse.Namespace) -> None:
    piped = STANDARD_INPUT in arguments.paths
    if arguments.interactive and (piped or arguments.diff or arguments.format != "text"):
        raise LexlingError("--interactive cannot be combined with standard input, --diff or --format")
    if arguments.diff and arguments.format != "text":
        raise LexlingError("--diff prints a patch, so it cannot be combined with --format")
    if piped and arguments.fix and (len(arguments.paths) > 1 or arguments.format != "text"):
        raise LexlingError("--fix prints standard input corrected, so it takes no other path and no --format")


def _overrides(arguments: argparse.Namespace) -> dict[str, object]:
    overrides = {key: getattr(arguments, key) for key in ("dialect", "include", "exclude", "encoding")}
    for rule, _, level in (given.partition("=") for given in arguments.rule):
        overrides[f"rules.{rule}"] = level or "warning"
    return overrides


def _format_named(name: str) -> str:
    if not (format := format_of_name(name)):
        raise LexlingError(f"there is no input format {name!r}; did you mean {nearest(name, FORMATS)!r}?")
    return format


def _once_each(inputs: list[Input]) -> list[Input]:
    """A file that is also named through a link must not be corrected twice."""
    unique: dict[str, Input] = {}
    for item in inputs:
        unique.setdefault(os.path.realpath(item.path), item)
    return list(unique.values())
