"""Checks paragraphs by themselves: runs the detectors, and words their verdicts."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, compress

import numpy as np

from lexling.arrays import has, indices
from lexling.models.network import Network
from lexling.models.store import load_model
from lexling.spelling.context import shortlists
from lexling.spelling.findings import Finding, SpellingOptions
from lexling.spelling.licences import in_licence_wording
from lexling.spelling.marks import Mark
from lexling.spelling.models import spelling_models
from lexling.spelling.nonwords import propose_for_nonwords
from lexling.spelling.passage import Passage
from lexling.spelling.proposals import Proposals, Shortlist, Verdict, decide
from lexling.spelling.realwords import propose_for_real_words
from lexling.spelling.repeats import find_repeats
from lexling.spelling.spacing import propose_spacing
from lexling.spelling.terms import find_mistyped_terms
from lexling.spelling.vocabulary import find_other_dialects, find_unknown_words
from lexling.spelling.wording import in_writers_style, message_for
from lexling.text.language import FOREIGN_MARGIN

DETECTORS: dict[str, Callable[[Passage], Proposals | None]] = {
    "spacing": propose_spacing,
    "nonwords": propose_for_nonwords,
    "real_words": propose_for_real_words,
}
# The log odds of a mistake from which each detector speaks.
THRESHOLDS = {"spacing": -5.2, "nonwords": -3.0, "real_words": -2.55}
LONGEST_PART = 20_000
_PART = re.compile(
    rf".{{1,{LONGEST_PART}}}(?:(?<=[.!?。])\s|$)|.{{1,{LONGEST_PART}}}\s|.{{1,{LONGEST_PART}}}", re.DOTALL
)
OUTWEIGHED_BY = 3.0
DOUBTFUL_RANGE = 5.0  # an unknown word this far below the threshold still gets suggestions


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


@cache
def _network(detector: str) -> Network:
    return Network(load_model("english/decisions").part(detector))


def shortlists_of(passage: Passage) -> dict[str, Shortlist]:
    proposed = {name: proposals for name, propose in DETECTORS.items() if (proposals := propose(passage))}
    return shortlists(passage, proposed)


def weighed_verdicts(passage: Passage, doubt: float = 0) -> Iterator[tuple[Verdict, float]]:
    """The networks' verdicts, each with its log odds above the threshold, which are at least `-doubt`."""
    for name, shortlist in shortlists_of(passage).items():
        least = THRESHOLDS[name] - doubt - DOUBTFUL_RANGE * (name == "nonwords")
        yield from ((each, each.odds - THRESHOLDS[name]) for each in decide(shortlist, _network(name), least))


def _is_outweighed(passage: Passage, verdict: Verdict, odds: Mapping[int, float]) -> bool:
    """One mistake makes its neighbours look wrong too, and a doubtful join can hide a plain misspelling."""
    token, paragraphs = verdict.token, passage.tokens.paragraph_ids
    if verdict.width == 2:
        return verdict.odds < 0 and bool(passage.unlisted[token : token + 2].any())
    near = (n for n in range(token - 2, token + 3) if n in odds and paragraphs[n] == paragraphs[token])
    return not passage.unlisted[token] and any(odds[n] > max(verdict.odds + OUTWEIGHED_BY, 0) for n in near)


def _verdicts(passage: Passage) -> Iterator[tuple[Verdict, float]]:
    """Each verdict and its margin; of two for one token, the earlier counts."""
    yield from ((verdict, np.inf) for verdict in chain(find_repeats(passage), find_mistyped_terms(passage)))
    weighed = list(weighed_verdicts(passage))
    odds = {verdict.token: verdict.odds for verdict, _ in sorted(weighed, key=lambda pair: pair[0].odds)}
    standing = [(each, margin) for each, margin in weighed if margin > 0 and not _is_outweighed(passage, each, odds)]
    listed = [verdict.token for verdict, _ in standing if not passage.unlisted[verdict.token]]
    copied = set(compress(listed, in_licence_wording(passage, listed))) if listed else ()
    yield from (pair for pair in standing if pair[0].token not in copied)
    yield from ((verdict, np.inf) for verdict in find_other_dialects(passage))
    doubtful = {verdict.token: verdict.replacements for verdict, margin in weighed if margin <= 0}
    for token in find_unknown_words(passage, {verdict.token for verdict, _ in standing}):
        yield Verdict(token, 1, "unknown-word", doubtful.get(token, ()), -np.inf), np.inf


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
    taken: set[int] = set()
    for verdict, margin in _verdicts(passage):
        first, last = verdict.token, verdict.token + verdict.width - 1
        if first in taken or last in taken:
            continue
        taken.update((first, last))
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
