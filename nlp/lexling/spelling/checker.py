"""Checks a document: its paragraphs one by one, and then what only the whole file can tell."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from weakref import WeakKeyDictionary

from lexling.spelling.findings import Finding, SpellingOptions
from lexling.spelling.paragraphs import ParagraphReport, Suspicion, check_paragraphs
from lexling.spelling.wording import message_for
from lexling.text.cache import ParagraphCache
from lexling.text.prose import Block, Prose

# How much less likely a mistake is, in log odds, where the file's code uses the same word.
USED_IN_CODE = 4.0
_CODE_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


class Checker:
    """Keep one for each open document: it checks only the paragraphs that it has not seen before."""

    def __init__(self, options: SpellingOptions) -> None:
        self._reports = ParagraphCache(partial(check_paragraphs, options=options))
        self._code_words = WeakKeyDictionary[Block, frozenset[str]]()

    def check(self, prose: Prose, checkpoint: Callable[[], None] = lambda: None) -> list[Finding]:
        """The findings of every rule, in source order. `checkpoint` runs now and then, and may raise to cancel."""
        return self.check_many([prose], checkpoint)[0]

    def check_many(self, proses: Sequence[Prose], checkpoint: Callable[[], None] = lambda: None) -> list[list[Finding]]:
        """The same as checking each, and faster for small documents."""
        texts = [[paragraph.text for block in prose.blocks for paragraph in block.paragraphs] for prose in proses]
        reports = iter(self._reports.results([text for each in texts for text in each], checkpoint))
        return [
            self._findings(prose, list(islice(reports, len(each)))) for prose, each in zip(proses, texts, strict=True)
        ]

    def _words_in_code(self, prose: Prose) -> list[frozenset[str]]:
        for block in prose.blocks:
            if block.code and block not in self._code_words:
                self._code_words[block] = frozenset(map(str.lower, set(_CODE_WORD.findall(block.code))))
        return [self._code_words[block] for block in prose.blocks if block.code]

    def _findings(self, prose: Prose, reports: Sequence[ParagraphReport]) -> list[Finding]:
        mostly_english = sum(report.english_balance for report in reports) >= 0
        unlisted = {s.finding.text.lower() for report in reports for s in report.suspicions if s.unlisted}
        in_code = set[str]().union(*(unlisted & words for words in self._words_in_code(prose))) if unlisted else set()
        findings = []
        for (base, paragraph), report in zip(prose.paragraphs(), reports, strict=True):
            for suspicion in report.suspicions:
                found = suspicion.finding
                if not mostly_english and not suspicion.clearly_english:
                    continue
                if suspicion.unlisted and found.text.lower() in in_code:
                    if found.rule == "unknown-word":
                        continue
                    found = _as_term(suspicion)
                start, end = (base + offset for offset in paragraph.source_span(found.start, found.end))
                text = prose.source[start:end]
                findings.append(Finding(start, end, text, found.rule, found.message, found.suggestions, found.sure))
        return sorted(findings, key=lambda finding: finding.start)


def _as_term(suspicion: Suspicion) -> Finding:
    """What remains of a finding on a word that the file's code uses too."""
    finding = replace(suspicion.finding, sure=False)
    if suspicion.margin > USED_IN_CODE:
        return finding
    return replace(finding, rule="unknown-word", message=message_for("unknown-word", finding.text, ()))
