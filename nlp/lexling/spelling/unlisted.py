"""All that can be said about a word that is not in the lexicon, without its context."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from lexling.arrays import Floats
from lexling.models.hashing import word_spans
from lexling.spelling.candidates import Candidate, near_candidates, split_candidates, splits
from lexling.spelling.confusions import NO_WORD
from lexling.spelling.derivation import NO_BASE, derivations
from lexling.spelling.findings import Dialect
from lexling.spelling.lexicon import Lexicon
from lexling.spelling.models import SpellingModels
from lexling.text.cache import ParagraphCache
from lexling.text.language import language_model

COMMON_ON_THE_WEB = 4  # a sighting's last field
REMEMBERED_WORDS = 200


class UnlistedWord(NamedTuple):
    word: str
    candidates: Sequence[Candidate]
    features: Floats  # a row for each candidate
    is_known_misspelling: bool
    is_regular: bool  # formed from a listed word by rule
    is_unaccounted: bool  # no list has it, few people use it, and no rule forms it


def _candidate_features(word: str, candidates: Sequence[Candidate], lexicon: Lexicon) -> list[tuple[float, ...]]:
    promises = (
        lexicon.frequency(c.first) - c.cost if c.second in (NO_WORD, c.first) else 3 * NO_BASE for c in candidates
    )
    best, close = max(promises, default=0), math.log1p(sum(each.edits == 1 for each in candidates))
    rows: list[tuple[float, ...]] = []
    for first, second, text, edits, alike, cost, known in candidates:
        last, right, level = first if second == NO_WORD else second, text.lower(), lexicon.levels.item(first)
        lower_case = lexicon.lower_case.item(first) and lexicon.lower_case.item(last)
        of_entries = (lexicon.frequency(first), lexicon.frequency(last), lower_case, level == 0, level > 50)
        edges = (word[0] == right[0], word[-1] == right[-1], word.startswith(right), word.endswith(right))
        shape = (*edges, right.startswith(word), len(right) - len(word))
        rows.append((cost, edits, alike, known, *of_entries, best, close, cost / len(word), *shape))
    return rows


def _study(models: SpellingModels, dialect: Dialect | None, words: Sequence[str]) -> list[UnlistedWord]:
    lexicon, spans = models.lexicon, word_spans(words)
    hashes = spans.hashes()
    corrections = models.known_corrections.ids_of_hashes(hashes).tolist()
    facts = zip(
        words,
        corrections,
        models.known_splits.ids_of_hashes(hashes).tolist(),
        models.neighbours.find(words, corrections),
        splits(words, lexicon, dialect),
        derivations(words, lexicon),
        lexicon.sightings(hashes),
        language_model().spelling_costs(spans).tolist(),
        strict=True,
    )
    studied = []
    for word, correction, known_half, neighbours, pairs, bases, sightings, spelling_costs in facts:
        candidates = near_candidates(word, neighbours, correction, models, dialect)
        candidates += split_candidates(pairs, known_half, lexicon)
        with_capitals = [lexicon.frequency(each.entry) for each in neighbours if not each.edits]
        known = correction != -1 or known_half != -1
        of_word = (
            math.log(len(word)),
            len(word) <= 3,
            bool(with_capitals),
            max(with_capitals, default=NO_BASE),
            known,
            spelling_costs[0] / len(word),
            min(spelling_costs[0] - min(spelling_costs), 15),
            set(word).isdisjoint("aeiouy"),
            max([NO_BASE, *(min(map(lexicon.frequency, pair)) for pair in pairs)]),
            *sightings,
            *bases,
        )
        features = np.array([of_word + row for row in _candidate_features(word, candidates, lexicon)], np.float32)
        is_seen = any(sightings[:-1]) or sightings[-1] >= COMMON_ON_THE_WEB
        is_unaccounted = not is_seen and max(bases) <= NO_BASE
        studied.append(UnlistedWord(word, candidates, features, known, bases.is_regular(), is_unaccounted))
    return studied


@lru_cache(2)
def _studies(models: SpellingModels, dialect: Dialect | None) -> ParagraphCache[UnlistedWord]:
    return ParagraphCache(partial(_study, models, dialect), REMEMBERED_WORDS)


def study(words: Sequence[str], models: SpellingModels, dialect: Dialect | None) -> list[UnlistedWord]:
    """`words` are folded. Recent ones are remembered, since each keystroke brings its paragraph's terms back."""
    return _studies(models, dialect).results(words)
