"""What a word's surroundings say: about the place itself, and about each replacement proposed for it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lexling.arrays import Array, Floats, Ints, has, indices, previous
from lexling.lm.cloze import WINDOW, cloze_ids, ending_ids
from lexling.lm.ngrams import BOUNDARY, UNKNOWN
from lexling.spelling.confusions import NO_WORD
from lexling.spelling.marks import Mark
from lexling.spelling.passage import Passage
from lexling.spelling.proposals import Proposals, Shortlist

# Five words are scored: two up to the replacement's end, and the three after it, whose n-grams it changes.
_SCORED = np.arange(-2, 3)
_RUN = np.array([-3, -2, -1, 0, -1, 0, 1, 2])  # from the first of those two words, and from the end
_KINDS = [Mark.CODE, Mark.NUMBER, Mark.PUNCTUATION, Mark.CJK]
_OF_NEIGHBOURS = np.array([*_KINDS, Mark.HYPHEN, Mark.OPERATOR, Mark.QUOTE, Mark.NAME, Mark.UNLISTED])[:, None, None]
_SIDE_OF_WINDOW, _WINDOW_FROM_SIDES = (WINDOW > 0).astype(np.int64), WINDOW - np.sign(WINDOW)


class Replacements(NamedTuple):
    """Number `n` puts the n-gram ids `first[n]` and `second[n]` in place of `widths[n]` tokens from `tokens[n]` on."""

    tokens: Ints
    widths: Ints
    first: Ints
    second: Ints  # or NO_WORD


def ngram_evidence(passage: Passage, replacements: Replacements) -> tuple[Floats, Floats]:
    """Each replacement's gain; and its scores and matched lengths and those of the typed text, with a row for each of
    the five words, which is zero where there is none."""
    tokens, widths, first, second = replacements
    starts, single = passage.places[tokens], second == NO_WORD
    ends = starts + widths
    runs = passage.stream[np.array([starts - single, ends]).T.repeat(len(_RUN) // 2, axis=1) + _RUN]
    runs[:, 3], runs[:, 4] = np.where(single, (runs[:, 3], first), (first, second))
    scores, lengths = passage.models.ngrams.score_runs(runs, len(_SCORED))
    counted = runs.T[2:-1] != BOUNDARY  # nothing follows a paragraph's end
    counted[0], counted[1] = ~single, True
    typed_scores, typed_lengths = (values[ends + _SCORED[:, None]] for values in passage.stream_scores)
    evidence = np.array([scores.T, lengths.T, typed_scores, typed_lengths], np.float32)
    evidence[:2] *= counted
    evidence[2:, 0] *= widths == 2
    totals = np.add.reduce(evidence[::2], axis=1)
    return totals[0] - totals[1], evidence


def _cloze_fits(passage: Passage, sides: Ints, first: Ints) -> Floats:
    """How well each replacement's first word fits the gap between two places, and the first typed word too."""
    cloze, tokens = passage.models.cloze, passage.tokens
    by_form = cloze_ids(passage.form_ngram_ids, ending_ids(tokens.form_keys))
    stream = passage.in_stream(by_form[tokens.form_ids], BOUNDARY)
    is_new = (sides[0] != previous(sides[0])) | (sides[1] != previous(sides[1]))
    is_new[0] = True
    windows = sides.take(indices(is_new), axis=1).T.take(_SIDE_OF_WINDOW, axis=1) + _WINDOW_FROM_SIDES
    gaps = cloze.gaps(stream[windows])
    words = np.array([cloze.word_ids[first], stream[sides[0] + 1]])
    return cloze.fit(gaps.take(is_new.cumsum() - 1, axis=0), words)


def _features(passage: Passage, replacements: Replacements, gains: Floats, evidence: Floats) -> Floats:
    tokens, widths, first, second = replacements
    starts, marks, two = passage.places[tokens], passage.marks[tokens], second != NO_WORD
    sides = np.array([starts - 1, starts + widths])
    ids = np.array([first, passage.ngram_ids[tokens], *passage.stream[sides]])
    frequency, typed_frequency, *_ = frequencies = passage.models.ngrams.frequencies[ids].astype(np.float32)
    (fit, typed_fit), neighbours = _cloze_fits(passage, sides, first), passage.stream_marks[sides]
    is_title, is_name = has(marks, Mark.TITLE), has(marks, Mark.NAME)
    words: list[Array] = [
        gains,
        (fit - typed_fit + (frequency - typed_frequency)) * ~two,
        fit,
        typed_fit,
        two,
        frequency,
        typed_frequency,
        first == UNKNOWN,
        passage.uses(tokens, first),
    ]
    place: list[Array] = [
        has(marks, Mark.UPPER),
        is_title & ~is_name,
        is_title & is_name,
        *has(neighbours, Mark.EDGE),
        has(marks, Mark.GLUED),
        np.log(np.minimum(passage.tokens.counts[passage.tokens.paragraph_ids[tokens]], 30)),
        np.minimum(np.maximum(passage.foreignness[tokens], -12), 12),
    ]
    around = has(neighbours, _OF_NEIGHBOURS).reshape(-1, len(tokens))
    scores, lengths, typed_scores, typed_lengths = evidence
    ngrams = (scores, lengths[:-1], typed_scores, typed_lengths[:-1])
    blocks = (words, *ngrams, place, around, frequencies[2:] * (ids[2:] > BOUNDARY))
    return np.concatenate([np.asarray(block, np.float32) for block in blocks])


def shortlists(passage: Passage, proposed: Mapping[str, Proposals]) -> dict[str, Shortlist]:
    """Puts every detector's proposals in their context, all at once: for one paragraph, a pass costs the same
    whatever its size."""
    if not proposed:
        return {}
    lists = proposed.values()
    sizes = [len(each.tokens) for each in lists]
    tokens, meant = np.concatenate([each.tokens for each in lists]), np.concatenate([each.meant for each in lists])
    columns = np.array([tokens, np.array([each.width for each in lists]).repeat(sizes), *meant.T])
    gains, evidence = ngram_evidence(passage, Replacements(*columns))
    kept = indices(gains > np.concatenate([each.least_gains for each in lists]))
    if not len(kept):
        return {}
    gains = gains[kept]
    shared = _features(passage, Replacements(*columns.take(kept, axis=1)), gains, evidence.take(kept, axis=2))
    found, offset, start = {}, 0, 0
    for (name, proposals), size in zip(proposed.items(), sizes, strict=True):
        end = int(kept.searchsorted(offset + size))
        if start < end:
            numbers = kept[start:end] - offset
            features = np.concatenate([proposals.features.take(numbers, axis=1), shared[:, start:end]])
            found[name] = Shortlist(proposals, numbers, gains[start:end], features.T)
        offset, start = offset + size, end
    return found
