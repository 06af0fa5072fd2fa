"""Every way to translate each span of one sentence."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from lexling.arrays import Bools, Floats, Ints
from lexling.lm.ngrams import UNKNOWN
from lexling.translation.candidates import Feature
from lexling.translation.direction import Direction
from lexling.translation.keys import LITERALS, MOVABLE_MARKS, QUESTION
from lexling.translation.names import is_strange, sure_names, telling_capitals
from lexling.translation.table import LONGEST_PHRASE, Phrase
from lexling.translation.topic import meanings, sentence_fit
from lexling.translation.units import Unit
from lexling.translation.words import Case, Tag, WordList

WIDTH = LONGEST_PHRASE + 1  # with an inserted word
INSERTED_BEFORE = 2  # the best translations of a word, which are also offered with a function word in front
PLAUSIBLE = 0.03  # where nouns have capitals, translations this likely make a word a noun and not a name
DOUBTFUL = 0.2  # a word whose translations are less likely than this may be kept as it is
CLAUSE_ENDS = frozenset(",.;:?!")
CLEAR_FIT, CHANCE_FIT = 0.15, 0.004  # the second for each word of the sentence
LEAST_SENSE = -4.5  # the log-probability of the rarest sense that the sentence can bring forward

Group = tuple[int, int, list[Phrase], Floats]


def _row(values: dict[Feature, float]) -> Floats:
    row = np.zeros((1, len(Feature)), np.float32)
    row[0, list(values)] = list(values.values())
    return row


def _word_groups(direction: Direction, units: Sequence[Unit], place: int, capital: bool) -> Iterator[Group]:
    """A word's translations, with and without a function word before them; the word itself; and nothing."""
    key = units[place].key
    phrases, features = direction.glossary.candidates((key,))
    yield place, place + 1, phrases, features
    trust = float(np.exp(features[:, Feature.FORWARD]).sum())
    if units[place].is_word and (best := [p for p in phrases[:INSERTED_BEFORE] if p[0] not in direction.inserted]):
        longer = np.repeat(features[[phrases.index(phrase) for phrase in best]], len(direction.inserted), axis=0)
        longer[:, Feature.INSERTIONS] = 1
        longer[:, Feature.INSERTING] = list(direction.inserted.values()) * len(best)
        yield place, place + 1, [(word, *phrase) for phrase in best for word in direction.inserted], longer
    if features[:, Feature.COMPOUND].any():  # a long word seldom falls into known parts by chance
        trust = max(trust, min((len(key) - 7) / 4, 2))
    if (key,) not in phrases and (capital or trust < DOUBTFUL):
        named = capital or (units[place].shown[0].isupper() and is_strange(key, direction.source))
        if direction.source.capitalizes_nouns and direction.target.words.case(key) != Case.TITLE:
            named &= trust < PLAUSIBLE
        kept = _row({Feature.KEPT: 1, Feature.KEPT_KNOWN: trust, Feature.KEPT_CAPITAL: named})
        yield place, place + 1, [(key,)], kept
    enclosed = (not place or units[place].after_markup) and all(u.after_markup for u in units[place + 1 : place + 2])
    if key in direction.dropped and not enclosed and not capital and (units[place].is_word or place + 1 < len(units)):
        yield place, place + 1, [()], _row({Feature.DROPS: 1, Feature.DROPPING: direction.dropped[key]})


def _particle_groups(direction: Direction, units: Sequence[Unit], place: int) -> Iterator[Group]:
    """A verb together with a particle that ends its clause: `nimmt ... an` as `annimmt`."""
    end = next((n for n in range(place, len(units)) if units[n].key in CLAUSE_ENDS), len(units))
    particle, words = units[end - 1].key, direction.source.words
    if end - 1 > place and particle in direction.dropped and words.likely_tags(units[place].key) & Tag.VERB:
        phrases, features = direction.glossary.candidates((particle + units[place].key,))
        kept = np.flatnonzero((features[:, Feature.COMPOUND] == 0) & (features[:, Feature.FORWARD] > -3))
        yield place, place + 1, [phrases[n] for n in kept], features[kept] + _row({Feature.PARTICLE: 1})


def _kept_groups(direction: Direction, units: Sequence[Unit], start: int, end: int) -> Iterator[Group]:
    """Units that pass through together, perhaps after a function word."""
    keys = tuple(unit.key for unit in units[start:end])
    yield start, end, [keys], _row({})
    if units[start].is_word or keys[0] in LITERALS:
        for word, score in direction.inserted.items():
            yield start, end, [(word, *keys)], _row({Feature.INSERTIONS: 1, Feature.INSERTING: score})


def _groups(direction: Direction, units: Sequence[Unit]) -> Iterator[Group]:
    keys, capitals, names = [unit.key for unit in units], telling_capitals(units), sure_names(units, direction)
    name_end = 0
    for start, unit in enumerate(units):
        reach = range(start + 2, min(start + LONGEST_PHRASE, len(units)) + 1)
        ends = list(takewhile(lambda end: not units[end - 1].after_markup, reach))
        if names[start]:
            if start >= name_end:
                name_end = max(takewhile(lambda end: names[end - 1], ends), default=start + 1)
                yield from _kept_groups(direction, units, start, name_end)
            continue
        if (unit.is_word or unit.key in MOVABLE_MARKS) and unit.key != QUESTION:
            yield from _word_groups(direction, units, start, capitals[start])
            yield from _particle_groups(direction, units, start) if direction.source.spaced else ()
        else:
            yield from _kept_groups(direction, units, start, start + 1)
        for end in takewhile(lambda end: not names[end - 1], ends):
            yield start, end, *direction.glossary.candidates(tuple(keys[start:end]))


class Options:
    """Parallel arrays, in order of `starts`. `words` holds indexes into `vocabulary`, padded with 0."""

    def __init__(self, direction: Direction, units: Sequence[Unit]) -> None:
        groups = [group for group in _groups(direction, units) if group[2]]
        sizes = [len(group[2]) for group in groups]
        self.starts: Ints = np.repeat([group[0] for group in groups], sizes)
        self.ends: Ints = np.repeat([group[1] for group in groups], sizes)
        self.phrases = [phrase for group in groups for phrase in group[2]]
        self.features: Floats = np.concatenate([group[3] for group in groups])
        numbers = {"": 0}
        flat = [numbers.setdefault(word, len(numbers)) for phrase in self.phrases for word in phrase]
        self.vocabulary = list(numbers)
        self.lengths: Ints = np.array([len(phrase) for phrase in self.phrases])
        filled: Bools = np.arange(WIDTH) < self.lengths[:, None]
        self.words: Ints = np.zeros(filled.shape, np.intp)
        self.words[filled] = flat
        self.model_ids = direction.model_ids(self.vocabulary)
        self.features[:, Feature.PHRASES], self.features[:, Feature.WORDS] = 1, self.lengths
        self.features[:, Feature.LETTERS] = np.array([min(len(w), 9) / 5 for w in numbers])[self.words].sum(axis=1)
        for number, ids in enumerate(self.model_ids):
            self.features[:, Feature.SMALL_MODEL_GAPS + number] = (ids == UNKNOWN)[self.words].sum(axis=1)
        denials = np.cumsum([0, *(unit.key in direction.source.negations for unit in units)])
        denies = np.array([word in direction.target.negations for word in numbers])[self.words].any(axis=1)
        self.features[:, Feature.NEGATION] = denies != (denials[self.ends] > denials[self.starts])
        if direction.into_english:
            self._rate_topics(len(units), direction.target.words)

    def _rate_topics(self, count: int, english: WordList) -> None:
        rows = np.flatnonzero(~self.features[:, [Feature.INSERTIONS, Feature.KEPT, Feature.DROPS]].any(axis=1))
        if not len(rows):
            return
        starts, ends, features = self.starts[rows], self.ends[rows], self.features[rows]
        phrases = meanings(self.vocabulary)[self.words[rows, :LONGEST_PHRASE].T].sum(axis=0)
        fit, novelty = sentence_fit(phrases, starts, ends, np.exp(features[:, Feature.FORWARD]))
        self.features[rows, Feature.TOPIC] = fit
        # Among near synonyms the fit is mostly noise. A different sense that suits the sentence clearly better, and
        # that translates back, deserves more than a nudge.
        attested = (features[:, Feature.UNSEEN] == 1) | (features[:, Feature.RARITY] < 0.7)
        eligible = attested & (features[:, Feature.FORWARD] > LEAST_SENSE) & (ends - starts == 1)
        claims = ((fit - CHANCE_FIT * count) / CLEAR_FIT - 1).clip(0, 1) * novelty * eligible
        claims *= np.exp(features[:, Feature.BACKWARD_WORDS] + 1).clip(max=1) * (self.lengths[rows] == 1)
        for row, claim in zip(rows[claims > 0], claims[claims > 0], strict=True):
            self.features[row, Feature.OTHER_SENSE] = claim * (english.case(self.phrases[row][0]) == Case.LOWER)
