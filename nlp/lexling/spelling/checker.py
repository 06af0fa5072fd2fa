"""Checks a document: its paragraphs one by one, and then what only the whole file can tell."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from lexling.errors import LexlingError
from lexling.spelling.articles import NAME_PART, article_for_code
from lexling.spelling.findings import Finding, SpellingOptions
from lexling.spelling.paragraphs import ParagraphReport, Suspicion, check_paragraphs
from lexling.spelling.wording import message_for
from lexling.text.cache import ParagraphCache
from lexling.text.prose import Paragraph, Prose
from lexling.text.words import match_case

# How much less likely a mistake is, in log odds, where the file's code uses the same word.
USED_IN_CODE = 5.0
MOST_MARKUP_BETWEEN = 10


class Checker:
    """Keep one for each open document: it checks only the paragraphs that it has not seen before."""

    def __init__(self, options: SpellingOptions, on_failure: Callable[[Exception], None] | None = None) -> None:
        """With `on_failure`, a paragraph that trips a fault of ours is reported there and skipped."""
        self._options, self._on_failure = options, on_failure
        self._reports, self._code_words = ParagraphCache(self._check_paragraphs), ParagraphCache(_words_of_code)

    def _check_paragraphs(self, texts: Sequence[str]) -> list[ParagraphReport]:
        try:
            return check_paragraphs(texts, self._options)
        except Exception as error:
            if self._on_failure is None or isinstance(error, LexlingError):
                raise
            if len(texts) == 1:
                self._on_failure(error)
                return [ParagraphReport((), (), 0)]
        half = len(texts) // 2
        return self._check_paragraphs(texts[:half]) + self._check_paragraphs(texts[half:])

    def check(self, prose: Prose, checkpoint: Callable[[], None] = lambda: None) -> list[Finding]:
        """The findings of every rule, in source order. `checkpoint` runs now and then, and may raise to cancel."""
        return self.check_many([prose], checkpoint)[0]

    def check_many(self, proses: Sequence[Prose], checkpoint: Callable[[], None] = lambda: None) -> list[list[Finding]]:
        """The same as checking each, and faster for small documents."""
        texts = [[paragraph.text for block in prose.blocks for paragraph in block.paragraphs] for prose in proses]
        reports = iter(self._reports.results(list(chain.from_iterable(texts)), checkpoint))
        by_prose = (list(islice(reports, len(each))) for each in texts)
        return list(map(self._findings, proses, by_prose))

    def _used_in_code(self, prose: Prose, words: set[str]) -> set[str]:
        codes = [block.code for block in prose.blocks if block.code] if words else []
        return set[str]().union(*map(words.intersection, self._code_words.results(codes)))

    def _findings(self, prose: Prose, reports: Sequence[ParagraphReport]) -> list[Finding]:
        mostly_english = sum([report.english_balance for report in reports]) >= 0
        doubted = [
            (*placed, report)
            for placed, report in zip(prose.paragraphs(), reports, strict=True)
            if report.suspicions or report.articles_before_code
        ]
        unlisted = {each.finding.text.lower() for *_, report in doubted for each in report.suspicions if each.unlisted}
        in_code, findings = self._used_in_code(prose, unlisted), list[Finding]()
        for base, paragraph, report in doubted:
            standing = [each for each in report.suspicions if mostly_english or each.clearly_english]
            found = [_as_term(each) if each.finding.text.lower() in in_code else each.finding for each in standing]
            if report.articles_before_code and mostly_english:
                found += _wrong_articles(prose.source, base, paragraph, report)
            if found:
                findings += _in_source(prose.source, base, paragraph, filter(None, found))
        return sorted(findings, key=lambda finding: finding.start)


def _in_source(source: str, base: int, paragraph: Paragraph, findings: Iterable[Finding]) -> Iterator[Finding]:
    """Two words with much markup between them only look like neighbours."""
    last_end = -1
    for found in sorted(findings, key=lambda finding: finding.start):
        start, end = paragraph.source_span(found.start, found.end)
        text = source[base + start : base + end]
        apart = " " in found.text and len("".join(text.split())) > len(found.text) + MOST_MARKUP_BETWEEN
        if not apart and found.start >= last_end:
            last_end = found.end
            yield Finding(base + start, base + end, text, found.rule, found.message, found.suggestions, found.sure)


def _wrong_articles(source: str, base: int, paragraph: Paragraph, report: ParagraphReport) -> Iterator[Finding]:
    """The paragraph's text has only a placeholder for code, so the source must say how the code begins."""
    for start, end, placeholder in report.articles_before_code:
        code_start, code_end = paragraph.source_span(placeholder, placeholder + 1)
        typed, wanted = paragraph.text[start:end], article_for_code(source[base + code_start : base + code_end])
        if wanted and wanted != typed.lower():
            suggestions = (match_case(wanted, typed),)
            yield Finding(start, end, typed, "word-form", message_for("word-form", typed, suggestions), suggestions)


def _words_of_code(codes: Sequence[str]) -> list[frozenset[str]]:
    return [frozenset(map(str.lower, set(NAME_PART.findall(code)))) for code in codes]


def _as_term(suspicion: Suspicion) -> Finding | None:
    """What remains of a finding on a word that the file's code uses too."""
    finding = replace(suspicion.finding, sure=False)
    if finding.rule == "unknown-word":
        return None
    if suspicion.margin > USED_IN_CODE:
        return finding
    return replace(finding, rule="unknown-word", message=message_for("unknown-word", finding.text, ()))
