"""Checks paragraphs by themselves, and words the verdicts on them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lexling.arrays import has, indices
from lexling.spelling.findings import Finding, SpellingOptions
from lexling.spelling.marks import Mark
from lexling.spelling.models import spelling_models
from lexling.spelling.passage import Passage
from lexling.spelling.verdicts import verdicts_on
from lexling.spelling.wording import in_writers_style, message_for
from lexling.text.language import FOREIGN_MARGIN

MOST_UNLISTED = 1000  # words in one batch: weighing the corrections for each takes 20 KB
LONGEST_PART = 20_000
_PART = re.compile(
    rf".{{1,{LONGEST_PART}}}(?:(?<=[.!?。])\s|$)|.{{1,{LONGEST_PART}}}\s|.{{1,{LONGEST_PART}}}", re.DOTALL
)


@dataclass(frozen=True, slots=True)
class Suspicion:
    """A finding at offsets in its paragraph, with what the rest of the file may still change."""

    finding: Finding
    margin: float  # log odds above the threshold
    unlisted: bool
    clearly_english: bool


@dataclass(frozen=True, slots=True)
class ParagraphReport:
    suspicions: Sequence[Suspicion]
    articles_before_code: Sequence[tuple[int, int, int]]  # the article's start and end, and the placeholder's start
    english_balance: int  # tokens in English sentences, less those in foreign ones


def _articles_before_code(passage: Passage) -> list[list[tuple[int, int, int]]]:
    starts, ends, paragraphs = passage.tokens.starts, passage.tokens.ends, passage.tokens.paragraph_ids
    by_paragraph: list[list[tuple[int, int, int]]] = [[] for _ in passage.tokens.texts]
    for token in indices(has(passage.marks, Mark.ARTICLE) & has(passage.after, Mark.CODE)).tolist():
        if passage.checked[token] and not passage.marks[token] & (Mark.NAME | Mark.GLUED):
            by_paragraph[paragraphs[token]].append((starts.item(token), ends.item(token), starts.item(token + 1)))
    return by_paragraph


def _check_together(texts: Sequence[str], options: SpellingOptions) -> list[ParagraphReport]:
    passage = Passage(texts, spelling_models(), options)
    tokens, suspicions = passage.tokens, [list[Suspicion]() for _ in texts]
    if not len(tokens):
        return [ParagraphReport((), (), 0) for _ in texts]
    if len(texts) > 1 and np.count_nonzero(passage.unlisted & passage.checked) > MOST_UNLISTED:
        half = len(texts) // 2
        return _check_together(texts[:half], options) + _check_together(texts[half:], options)
    for verdict, margin in verdicts_on(passage):
        first, last = verdict.token, verdict.token + verdict.width - 1
        paragraph, start, end = tokens.paragraph_ids[first], int(tokens.starts[first]), int(tokens.ends[last])
        typed = texts[paragraph][start:end]
        suggestions = tuple(in_writers_style(text, typed, texts[paragraph]) for text in verdict.replacements)
        message = message_for(verdict.rule, typed, suggestions, options.dialect)
        finding = Finding(start, end, typed, verdict.rule, message, suggestions, verdict.sure)
        clearly_english = bool(passage.foreignness[first] < -1)
        suspicions[paragraph].append(Suspicion(finding, margin, bool(passage.unlisted[first]), clearly_english))
    english, foreign = (
        tokens.paragraph_ids[each] for each in (passage.foreignness < 1, passage.foreignness > FOREIGN_MARGIN)
    )
    balances = (np.bincount(english, minlength=len(texts)) - np.bincount(foreign, minlength=len(texts))).tolist()
    return list(map(ParagraphReport, suspicions, _articles_before_code(passage), balances))


def _check_in_parts(text: str, options: SpellingOptions) -> ParagraphReport:
    """An endless paragraph is cut between sentences, so that memory stays bounded."""
    suspicions, articles, balance = list[Suspicion](), list[tuple[int, int, int]](), 0
    for part in _PART.finditer(text):
        (report,), shift = _check_together([part[0]], options), part.start()
        for each in report.suspicions:
            moved = replace(each.finding, start=each.finding.start + shift, end=each.finding.end + shift)
            suspicions.append(replace(each, finding=moved))
        articles += [(start + shift, end + shift, code + shift) for start, end, code in report.articles_before_code]
        balance += report.english_balance
    return ParagraphReport(suspicions, articles, balance)


def check_paragraphs(texts: Sequence[str], options: SpellingOptions) -> list[ParagraphReport]:
    usual = iter(_check_together([text for text in texts if len(text) <= LONGEST_PART], options))
    return [next(usual) if len(text) <= LONGEST_PART else _check_in_parts(text, options) for text in texts]
