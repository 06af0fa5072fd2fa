"""Runs the product's detectors over marked paragraphs, and labels what they propose."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from lexling.arrays import Array, run_starts
from lexling.spelling.findings import SpellingOptions
from lexling.spelling.models import SpellingModels
from lexling.spelling.passage import Passage
from lexling.spelling.proposals import Shortlist
from lexling.spelling.verdicts import shortlists_of
from lexling.text.cache import batches
from lexling.text.words import fold
from training.spelling.mistakes import CHANCES, Marked

CLEAN = "clean"
KINDS = [CLEAN, "real word", *CHANCES, "real nonword", "real realword", "real inflection", "real space", "real repeat"]

Examples = dict[str, Array]  # by row: features, whether it is the correction; by group of rows: size and kind


def _groups(passage: Passage, shortlist: Shortlist) -> Iterator[tuple[int, int, int, int, int]]:
    """Each token's first row and end row, its paragraph and its span."""
    by_row = shortlist.proposals.tokens[shortlist.numbers]
    starts = run_starts(by_row)
    tokens, first, ends = passage.tokens, by_row[starts], np.append(starts[1:], len(by_row))
    columns = (
        starts,
        ends,
        tokens.paragraph_ids[first],
        tokens.starts[first],
        tokens.ends[first + shortlist.proposals.width - 1],
    )
    return zip(*(column.tolist() for column in columns), strict=True)


def _label(passage: Passage, shortlist: Shortlist, marked: Sequence[Marked], with_clean: bool) -> Examples:
    rows, right, sizes, kinds = list[int](), list[bool](), list[int](), list[int]()
    proposals, numbers = shortlist.proposals, shortlist.numbers.tolist()
    for first, last, paragraph, start, end in _groups(passage, shortlist):
        mistakes = marked[paragraph].mistakes
        if start in mistakes and mistakes[start][0] == end:
            _, correction, kind = mistakes[start]
            matches = [fold(proposals.replacement(number)) == correction for number in numbers[first:last]]
            if not any(matches):
                continue
        elif proposals.width == 2 and any(
            start <= begin < end and kind == "nonword" for begin, (_, _, kind) in mistakes.items()
        ):
            kind, matches = CLEAN, [False] * (last - first)  # the typo is another detector's to mend
        elif with_clean and not any(start < stop + 15 and begin - 15 < end for begin, (stop, _, _) in mistakes.items()):
            kind, matches = CLEAN, [False] * (last - first)
        else:
            continue
        rows += range(first, last)
        right += matches
        sizes.append(last - first)
        kinds.append(KINDS.index(kind))
    return {
        "features": shortlist.features[rows],
        "right": np.array(right, bool),
        "sizes": np.array(sizes, np.int32),
        "kinds": np.array(kinds, np.int8),
    }


def collect(marked: Sequence[Marked], models: SpellingModels, with_clean: bool) -> dict[str, list[Examples]]:
    """Each detector's examples. Unmarked words count as clean only where that is asked for."""
    examples, done = defaultdict[str, list[Examples]](list), 0
    for texts in batches([paragraph.text for paragraph in marked], 300_000):
        passage = Passage(texts, models, SpellingOptions())
        for name, shortlist in shortlists_of(passage).items():
            examples[name].append(_label(passage, shortlist, marked[done : done + len(texts)], with_clean))
        done += len(texts)
    return examples
