"""A finding as scripts see it: with its severity, line and column."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from lexling.project.lines import Lines
from lexling.project.settings import Severity
from lexling.spelling.findings import Rule

if TYPE_CHECKING:
    from lexling.project.review import Reported


class Issue(NamedTuple):
    """Lines and columns count from 1, offsets from 0, all in code points. Ends are exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int
    text: str
    rule: Rule
    severity: Severity
    message: str
    suggestions: Sequence[str]  # replacements for `text`, best first
    sure: bool  # the first suggestion may be applied without asking
    start: int
    end: int


def locate(source: str, reported: Sequence["Reported"]) -> list[Issue]:
    if not reported:
        return []
    position = Lines(source).position
    return [
        Issue(
            *position(found.start),
            *position(found.end),
            found.text,
            found.rule,
            severity,
            found.message,
            found.suggestions,
            bool(found.sure),
            found.start,
            found.end,
        )
        for found, severity in reported
    ]
