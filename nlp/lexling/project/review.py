"""The one way from prose to reported findings, shared by the command line, the server and the Python API."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from lexling.markup.directives import Directives, read_directives
from lexling.markup.edits import is_plain, keeping_markup, to_source
from lexling.project.dictionaries import accepted_forms
from lexling.project.projects import Project
from lexling.project.settings import Severity
from lexling.spelling.checker import Checker
from lexling.spelling.findings import Finding, SpellingOptions
from lexling.text.prose import Prose

# Of a quotation, a comment or a notebook's line.
_MARGIN = re.compile(r'(?:\\n",)?[\r\n](?:[\s>#%;|"]|//[/!]?<?|--|\* )*')
_MARKUP = re.compile(r"[][*_`{}<>~=+/$]")


class Reported(NamedTuple):
    finding: Finding
    severity: Severity


class Reviewer:
    """Applies a project's settings and a document's directives to the checker. Keep one for each open document."""

    def __init__(self, in_editor: bool = False, on_failure: Callable[[Exception], None] | None = None) -> None:
        """With `on_failure`, a paragraph that trips a fault of ours is reported there and skipped."""
        self._in_editor, self._on_failure = in_editor, on_failure
        self._latest: tuple[SpellingOptions, Checker] | None = None

    def review(self, prose: Prose, project: Project, checkpoint: Callable[[], None] = lambda: None) -> list[Reported]:
        """Rechecks only the paragraphs that are new since the last call, unless the words or the dialect changed."""
        directives = read_directives(prose)
        findings = self._checker(_options(project, directives)).check(prose, checkpoint=checkpoint)
        return self._reported(findings, prose, project, directives)

    def review_many(self, documents: Sequence[tuple[Prose, Project]]) -> list[list[Reported]]:
        """The same as `review` for each, and much faster for small documents."""
        directives = [read_directives(prose) for prose, _ in documents]
        groups: dict[SpellingOptions, list[int]] = {}
        for number, (_, project) in enumerate(documents):
            groups.setdefault(_options(project, directives[number]), []).append(number)
        results: dict[int, list[Reported]] = {}
        for options, numbers in groups.items():
            checked = self._checker(options).check_many([documents[number][0] for number in numbers])
            for number, findings in zip(numbers, checked, strict=True):
                results[number] = self._reported(findings, *documents[number], directives[number])
        return [results[number] for number in range(len(documents))]

    def _checker(self, options: SpellingOptions) -> Checker:
        if self._latest is None or self._latest[0] != options:
            self._latest = options, Checker(options, self._on_failure)
        return self._latest[1]

    def _reported(
        self, findings: list[Finding], prose: Prose, project: Project, directives: Directives
    ) -> list[Reported]:
        severities = project.settings.severities(self._in_editor)
        if directives.ignore_file or directives.silenced:
            findings = [finding for finding in findings if not directives.silences(finding.start, finding.end)]
        return [Reported(_writable(f, prose), severities[f.rule]) for f in findings if f.rule in severities]


def _writable(finding: Finding, prose: Prose) -> Finding:
    """With suggestions as the format writes them, and none that would destroy markup."""
    written = finding.text
    may_hold_markup = finding.sure or (finding.suggestions and not written.isalpha())
    if may_hold_markup and not is_plain(prose, finding.start, finding.end):
        finding = replace(finding, sure=False)
        if _MARKUP.search(_MARGIN.sub(" ", written)):
            kept = keeping_markup(written, finding.suggestions[0]) if finding.rule == "repeated-word" else ()
            return replace(finding, suggestions=kept)
    if finding.sure and _breaks_alignment(finding, prose):
        finding = replace(finding, sure=False)
    if not finding.suggestions or (joined := "".join(finding.suggestions)) == to_source(joined, prose.format):
        return finding
    return replace(finding, suggestions=tuple(to_source(text, prose.format) for text in finding.suggestions))


def _breaks_alignment(finding: Finding, prose: Prose) -> bool:
    """In reStructuredText, a table's borders must line up, and an underline must be as long as its title."""
    if prose.format != "rst" or not (found := prose.locate(finding.start)):
        return False
    growth, kind = len(finding.suggestions[0]) - len(finding.text), found[1].kind
    return (kind == "cell" and growth != 0) or (kind == "heading" and growth > 0)


def _options(project: Project, directives: Directives) -> SpellingOptions:
    options = project.spelling
    return replace(options, words=options.words | accepted_forms(directives.words)) if directives.words else options
