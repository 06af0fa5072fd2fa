"""The formats in which findings are printed."""

import os
from collections.abc import Callable
from pathlib import Path

from lexling.project.issues import Issue
from lexling.project.lines import Lines
from lexling.project.settings import Severity
from lexling_server.cli.checking.runner import Checked
from lexling_server.cli.console import Console, Style, counted, terminal_safe, terminal_width

_COLOURS: dict[Severity, Style] = {"error": "red", "warning": "yellow", "information": "blue", "hint": "cyan"}
_GITHUB_LEVELS: dict[Severity, str] = {
    "error": "error",
    "warning": "warning",
    "information": "notice",
    "hint": "notice",
}
_CONTEXT = 50  # characters of a long line on either side of a finding
_MOST_SUGGESTIONS = 3


class Output:
    def __init__(self, console: Console) -> None:
        self.console = console

    def add(self, file: Checked) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """After the last file."""


class TextOutput(Output):
    def add(self, file: Checked) -> None:
        lines = Lines(file.source)
        for issue in file.issues:
            hint = ", ".join(issue.suggestions[:_MOST_SUGGESTIONS])
            self.console.print(framed(self.console, file, lines, issue, hint))


class GitHubOutput(Output):
    """Workflow commands, which GitHub Actions shows as annotations."""

    def add(self, file: Checked) -> None:
        checkout = os.environ.get("GITHUB_WORKSPACE")  # annotations count from there, wherever we run
        inside = checkout and file.input.path.is_relative_to(checkout)
        path = file.input.path.relative_to(checkout) if checkout and inside else Path(file.input.name)
        for issue in file.issues:
            place = f"file={_property(path.as_posix())},line={issue.line},endLine={issue.end_line}"
            if issue.line == issue.end_line:  # GitHub refuses columns on several lines
                place += f",col={issue.column},endColumn={issue.end_column}"
            # The log shows only the message, so that names the place too.
            message = _data(f"{path.as_posix()}:{issue.line}:{issue.column}: {issue.message}")
            self.console.print(f"::{_GITHUB_LEVELS[issue.severity]} {place},title=Lexling ({issue.rule})::{message}")

    def finish(self) -> None:
        for error in self.console.errors:  # or the run's summary would not say why the step failed
            self.console.print(f"::error title=Lexling::{_data(error)}")


class JsonOutput(Output):
    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._records: list[dict[str, object]] = []

    def add(self, file: Checked) -> None:
        self._records += ({"path": file.input.name, **issue._asdict()} for issue in file.issues)

    def finish(self) -> None:
        self.console.print_json(self._records)


def _sarif_output(console: Console) -> Output:
    from lexling_server.cli.checking.sarif import SarifOutput

    return SarifOutput(console)


OUTPUTS: dict[str, Callable[[Console], Output]] = {
    "text": TextOutput,
    "json": JsonOutput,
    "sarif": _sarif_output,
    "github": GitHubOutput,
}


def _headline(console: Console, name: str, issue: Issue) -> str:
    place = console.paint(f"{terminal_safe(name)}:{issue.line}:{issue.column}:", "bold")
    severity = console.paint(f"{issue.severity}:", _COLOURS[issue.severity])
    return f"{place} {severity} {terminal_safe(issue.message)} {console.paint(f'[{issue.rule}]', 'dim')}"


def framed(console: Console, file: Checked, lines: Lines, issue: Issue, hint: str) -> str:
    """The headline, the source line, and under it a marker and the hint."""
    source, (first, last) = file.source, lines.span(issue.line)
    left, right = max(first, issue.start - _CONTEXT), min(last, issue.end + _CONTEXT)
    before = terminal_safe("…" * (left > first) + source[left : issue.start].lstrip(" \t"))
    marked = terminal_safe(source[issue.start : min(issue.end, last)].rstrip("\r\n"))
    after = terminal_safe(source[issue.end : right].rstrip("\r\n") + "…" * (right < last - 2))
    margin, colour = f"{issue.line:5} | ", _COLOURS[issue.severity]
    marker = " " * terminal_width(before) + console.paint("^" * max(terminal_width(marked), 1), colour)
    return (
        f"{_headline(console, file.input.name, issue)}\n"
        f"{console.paint(margin, 'dim')}{before}{console.paint(marked, 'bold', colour)}{after}\n"
        f"{console.paint('| '.rjust(len(margin)), 'dim')}{marker}{hint and ' '}"
        f"{hint and console.paint(terminal_safe(hint), 'green')}"
    )


class Tally:
    def __init__(self) -> None:
        self.files = self.excluded = self.findings = self._sure = self._fixed = 0

    def add(self, file: Checked) -> None:
        self.files += 1
        self.findings += len(file.issues)
        self._sure += sum(issue.sure for issue in file.issues)
        self._fixed += file.corrections

    def summary(self) -> str:
        excluded = f" ({self.excluded} excluded by the settings)" if self.excluded else ""
        findings = counted(self.findings, "finding") if self.findings else "no findings"
        if self._fixed:
            findings = f"made {counted(self._fixed, 'correction')}; {findings} left"
        advice = f" --fix would correct {self._sure}." if self._sure else ""
        return f"Checked {counted(self.files, 'file')}{excluded}: {findings}.{advice}"


def _data(text: str) -> str:
    return terminal_safe(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
