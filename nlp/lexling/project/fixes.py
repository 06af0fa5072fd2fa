"""Corrections as edits of a source text."""

from collections.abc import Iterable

from lexling.markup.edits import Edit
from lexling.project.issues import Issue
from lexling.spelling.findings import Finding
from lexling.text.words import fold, match_case


def sure_fixes(issues: Iterable[Finding | Issue]) -> list[Edit]:
    """The corrections that need no asking, without overlaps."""
    edits: list[Edit] = []
    for issue in issues:
        if issue.sure and issue.suggestions and (not edits or edits[-1].end <= issue.start):
            edits.append(Edit(issue.start, issue.end, issue.suggestions[0]))
    return edits


def same_fixes(findings: Iterable[Finding | Issue], chosen: Finding | Issue, replacement: str) -> list[Edit]:
    """One correction for every finding of the same word by the same rule, each in the writer's capitals."""

    def styled(finding: Finding | Issue) -> str:
        if finding.text == chosen.text:
            return replacement
        own = (suggestion for suggestion in finding.suggestions if fold(suggestion) == fold(replacement))
        return next(own, match_case(replacement if chosen.text.islower() else replacement.lower(), finding.text))

    word = fold(chosen.text)
    return [Edit(f.start, f.end, styled(f)) for f in findings if f.rule == chosen.rule and fold(f.text) == word]
