"""Runs the detectors and the rules over a passage, and settles which of their verdicts stand."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, compress

import numpy as np

from lexling.models.network import Network
from lexling.models.store import load_model
from lexling.spelling.context import shortlists
from lexling.spelling.hyphenation import is_half_of_a_word
from lexling.spelling.identifiers import is_in_code
from lexling.spelling.licences import in_licence_wording
from lexling.spelling.nonwords import propose_for_nonwords
from lexling.spelling.passage import Passage
from lexling.spelling.proposals import Proposals, Shortlist, Verdict, decide
from lexling.spelling.quotations import is_marked_sic, is_quoted
from lexling.spelling.realwords import propose_for_real_words
from lexling.spelling.repeats import find_repeats
from lexling.spelling.spacing import propose_spacing
from lexling.spelling.terms import find_mistyped_terms
from lexling.spelling.vocabulary import find_other_dialects, find_unknown_words

DETECTORS: dict[str, Callable[[Passage], Proposals | None]] = {
    "spacing": propose_spacing,
    "nonwords": propose_for_nonwords,
    "real_words": propose_for_real_words,
}
# The log odds of a mistake from which each detector speaks.
THRESHOLDS = {"spacing": -5.2, "nonwords": -3.0, "real_words": -2.55}
OUTWEIGHED_BY = 3.0
DOUBTFUL_RANGE = 5.0  # an unknown word this far below the threshold still gets suggestions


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


def _excused(passage: Passage, verdicts: Sequence[Verdict]) -> set[int]:
    """The tokens that the language models cannot judge. An unlisted one may still be a plain misspelling."""
    listed = [verdict.token for verdict in verdicts if not passage.unlisted[verdict.token]]
    excused = set(compress(listed, in_licence_wording(passage, listed))) if listed else set()
    doubtful = (verdict.token for verdict in verdicts if not passage.unlisted[verdict.token] or verdict.odds < 0)
    return excused | {token for token in doubtful if is_in_code(passage, token)}


def _verdicts(passage: Passage) -> Iterator[tuple[Verdict, float]]:
    yield from ((verdict, np.inf) for verdict in chain(find_repeats(passage), find_mistyped_terms(passage)))
    weighed = list(weighed_verdicts(passage))
    odds = {verdict.token: verdict.odds for verdict, _ in sorted(weighed, key=lambda pair: pair[0].odds)}
    standing = [(each, margin) for each, margin in weighed if margin > 0 and not _is_outweighed(passage, each, odds)]
    excused = _excused(passage, [verdict for verdict, _ in standing])
    yield from (pair for pair in standing if pair[0].token not in excused)
    yield from ((verdict, np.inf) for verdict in find_other_dialects(passage))
    doubtful = {verdict.token: verdict.replacements for verdict, margin in weighed if margin <= 0}
    for token in find_unknown_words(passage, {verdict.token for verdict, _ in standing}):
        yield Verdict(token, 1, "unknown-word", doubtful.get(token, ()), -np.inf), np.inf


def verdicts_on(passage: Passage) -> Iterator[tuple[Verdict, float]]:
    """Verdicts that do not overlap, each with its margin. Of two for one token, the earlier counts."""
    taken: set[int] = set()
    for verdict, margin in _verdicts(passage):
        tokens = range(verdict.token, verdict.token + verdict.width)
        is_meant = is_marked_sic(passage, tokens[-1]) or is_half_of_a_word(passage, tokens[0])
        if taken.isdisjoint(tokens) and not is_meant:
            taken.update(tokens)
            yield verdict._replace(sure=False) if verdict.sure and is_quoted(passage, tokens[0]) else verdict, margin
