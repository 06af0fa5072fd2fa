"""Every way to translate each span of some sentences."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, takewhile

import numpy as np

from lexling.arrays import Floats, Ints, bounds_of
from lexling.lm.ngrams import UNKNOWN
from lexling.translation.candidates import OWN_FEATURES, Feature
from lexling.translation.direction import Direction
from lexling.translation.keys import LITERALS, MOVABLE_MARKS, QUESTION
from lexling.translation.names import is_strange, sure_names, telling_capitals
from lexling.translation.table import LONGEST_PHRASE, Phrase
from lexling.translation.topic import meanings, sentence_fit
from lexling.translation.units import Unit
from lexling.translation.words import Case, Tag, WordList

WIDTH = LONGEST_PHRASE + 1  # with an inserted word
EDGE, NO_CONTEXT = 0, -1  # in place of a word of the vocabulary: a sentence's edge, and a word that nobody knows
INSERTED_BEFORE = 2  # the best translations of a word, which are also offered with a function word in front
PLAUSIBLE = 0.03  # where nouns have capitals, translations this likely make a word a noun and not a name
DOUBTFUL = 0.2  # a word whose translations are less likely than this may be kept as it is
CLAUSE_ENDS = frozenset(",.;:?!")
CLEAR_FIT, CHANCE_FIT = 0.15, 0.004  # the second for each word of the sentence
LEAST_SENSE = -4.5  # the log-probability of the rarest sense that the sentence can bring forward
_UNRATED = np.zeros((1, OWN_FEATURES), np.float32)


def _anchors(units: Sequence[Unit], direction: Direction) -> set[int]:
    """The units that may not be dropped: a closing mark, and one word wherever markup would be left with none."""
    anchors = set() if units[-1].is_word else {len(units) - 1}
    edges = [place for place, unit in enumerate(units) if unit.after_markup]
    for start, end in pairwise([0, *edges, len(units)]):
        words = [place for place in range(start, end) if units[place].is_word] or [start]
        if all(units[place].key in direction.dropped for place in words):
            anchors.add(words[-1])
    return anchors


class _Listing:
    """The options of sentence after sentence, in groups that share a span."""

    def __init__(self, direction: Direction) -> None:
        self._direction, self._candidates, self._place = direction, direction.glossary.candidates, 0
        self.phrases: list[Phrase] = []
        self.groups: list[tuple[int, int, int]] = []  # start, end and size
        self.own_features: list[Floats] = []
        self.other_features: list[tuple[int, int, float]] = []  # option, feature and value
        self.led: list[int] = []  # options that are also offered after each function word

    def _add(self, start: int, end: int, phrases: Sequence[Phrase], features: Floats) -> None:
        if phrases:
            self.phrases += phrases
            self.groups.append((self._place + start, self._place + end, len(phrases)))
            self.own_features.append(features)

    def _add_one(self, start: int, end: int, phrase: Phrase, features: dict[Feature, float]) -> None:
        self.other_features += [(len(self.phrases), feature, value) for feature, value in features.items()]
        self._add(start, end, [phrase], _UNRATED)

    def _add_word(self, units: Sequence[Unit], place: int, capital: bool, anchors: set[int]) -> None:
        """A word's translations, with and without a function word before them; the word itself; and nothing."""
        direction, unit, key = self._direction, units[place], units[place].key
        phrases, features, trust = self._candidates((key,))
        if unit.is_word:
            best = enumerate(phrases[:INSERTED_BEFORE], len(self.phrases))
            self.led += [number for number, phrase in best if phrase[0] not in direction.inserted]
        self._add(place, place + 1, phrases, features)
        if (capital or trust < DOUBTFUL) and (key,) not in phrases:
            named = capital or (unit.shown[0].isupper() and is_strange(key, direction.source))
            if direction.source.capitalizes_nouns and direction.target.words.case(key) != Case.TITLE:
                named &= trust < PLAUSIBLE
            kept = {Feature.KEPT: 1, Feature.KEPT_KNOWN: trust, Feature.KEPT_CAPITAL: named}
            self._add_one(place, place + 1, (key,), kept)
        if key in direction.dropped and not capital and place not in anchors:
            self._add_one(place, place + 1, (), {Feature.DROPS: 1, Feature.DROPPING: direction.dropped[key]})

    def _add_particle_verb(self, keys: Sequence[str], place: int) -> None:
        """A verb together with a particle that ends its clause: `nimmt ... an` as `annimmt`."""
        end = next((n for n in range(place, len(keys)) if keys[n] in CLAUSE_ENDS), len(keys))
        particle, words = keys[end - 1], self._direction.source.words
        if end - 1 > place and particle in self._direction.dropped and words.likely_tags(keys[place]) & Tag.VERB:
            phrases, features, _ = self._candidates((particle + keys[place],))
            kept = np.flatnonzero((features[:, Feature.COMPOUND] == 0) & (features[:, Feature.FORWARD] > -3))
            self.other_features += [(len(self.phrases) + n, Feature.PARTICLE, 1) for n in range(len(kept))]
            self._add(place, place + 1, [phrases[n] for n in kept], features[kept])

    def _add_kept(self, units: Sequence[Unit], start: int, end: int) -> None:
        """Units that pass through together, perhaps after a function word."""
        if units[start].is_word or units[start].key in LITERALS:
            self.led.append(len(self.phrases))
        self._add_one(start, end, tuple(unit.key for unit in units[start:end]), {})

    def add_sentence(self, units: Sequence[Unit]) -> None:
        keys, name_end = tuple(unit.key for unit in units), 0
        capitals, names = telling_capitals(units), sure_names(units, self._direction)
        anchors = _anchors(units, self._direction)
        for start, unit in enumerate(units):
            ends: Iterable[int] = range(start + 2, min(start + LONGEST_PHRASE, len(units)) + 1)
            ends = takewhile(lambda end: not units[end - 1].after_markup, ends)
            if names[start]:
                if start >= name_end:
                    name_end = max(takewhile(lambda end: names[end - 1], ends), default=start + 1)
                    self._add_kept(units, start, name_end)
                continue
            if (unit.is_word or unit.key in MOVABLE_MARKS) and unit.key != QUESTION:
                self._add_word(units, start, capitals[start], anchors)
                if self._direction.source.spaced:
                    self._add_particle_verb(keys, start)
            else:
                self._add_kept(units, start, start + 1)
            reach = max(takewhile(lambda end: not names[end - 1], ends), default=start + 1)
            for length in self._direction.glossary.phrase_lengths(keys[start:reach]):
                self._add(start, start + length, *self._candidates(keys[start : start + length])[:2])
        self._place += len(units) + 1


class Options:
    """Parallel arrays. `words` holds indexes into `vocabulary`, padded with 0.

    A place lies before a unit, or at a sentence's end. Sentence `s` has the places `bounds[s]:bounds[s + 1]`.
    """

    def __init__(self, direction: Direction, sentences: Sequence[Sequence[Unit]]) -> None:
        listing = _Listing(direction)
        for units in sentences:
            listing.add_sentence(units)
        self.bounds = bounds_of(np.array([len(units) + 1 for units in sentences]))
        starts, ends, sizes = np.array(listing.groups).T
        self.starts: Ints = starts.repeat(sizes)
        self.ends: Ints = ends.repeat(sizes)
        self.features: Floats = np.zeros((len(self.starts), len(Feature)), np.float32)
        self.features[:, :OWN_FEATURES] = np.concatenate(listing.own_features)
        for option, feature, value in listing.other_features:
            self.features[option, feature] = value
        flat = list(chain.from_iterable(listing.phrases))
        self.vocabulary = list(dict.fromkeys(["", *direction.inserted, *flat]))
        numbers = dict(zip(self.vocabulary, range(len(self.vocabulary)), strict=True))
        self.lengths: Ints = np.fromiter(map(len, listing.phrases), np.intp, len(self.starts))
        self.words: Ints = np.zeros((len(self.starts), WIDTH), np.intp)
        self.words[np.arange(WIDTH) < self.lengths[:, None]] = list(map(numbers.__getitem__, flat))
        self.model_ids = [np.append(ids, [UNKNOWN]) for ids in direction.model_ids(self.vocabulary)]  # for NO_CONTEXT
        if direction.into_english:
            self._rate_topics(direction.target.words)
        self._insert_words(np.array(listing.led, np.intp), list(direction.inserted.values()))
        self._rate_words(direction, sentences)

    def phrases(self, choices: Ints) -> list[Phrase]:
        word = self.vocabulary.__getitem__
        return [tuple(map(word, filter(None, row))) for row in self.words[choices].tolist()]

    def _insert_words(self, led: Ints, scores: list[float]) -> None:
        """Repeat some options after each of the function words, with which the vocabulary begins."""
        count, leads = len(self.starts), np.tile(np.arange(len(scores)), len(led))
        rows = np.append(np.arange(count), led.repeat(len(scores)))
        self.starts, self.ends, self.lengths = self.starts[rows], self.ends[rows], self.lengths[rows]
        self.words, self.features = self.words.take(rows, axis=0), self.features.take(rows, axis=0)
        self.words[count:] = np.column_stack([leads + 1, self.words[count:, :-1]])
        self.lengths[count:] += 1
        self.features[count:, [Feature.TOPIC, Feature.OTHER_SENSE]] = 0
        self.features[count:, Feature.INSERTIONS], self.features[count:, Feature.INSERTING] = 1, np.take(scores, leads)

    def _rate_words(self, direction: Direction, sentences: Sequence[Sequence[Unit]]) -> None:
        def totals(by_word: Sequence[float] | Floats) -> Floats:
            sums: Floats = np.asarray(by_word, np.float32).take(self.words.T).sum(axis=0)
            return sums

        features = self.features
        features[:, Feature.PHRASES], features[:, Feature.WORDS] = 1, self.lengths
        features[:, Feature.LETTERS] = totals(np.minimum(list(map(len, self.vocabulary)), 9) / 5)
        for number, ids in enumerate(self.model_ids):
            features[:, Feature.SMALL_MODEL_GAPS + number] = totals(ids == UNKNOWN)
        keys = chain.from_iterable([*(unit.key for unit in units), ""] for units in sentences)
        denials = np.cumsum([0, *map(direction.source.negations.__contains__, keys)])
        denies = totals(list(map(direction.target.negations.__contains__, self.vocabulary))) > 0
        features[:, Feature.NEGATION] = denies != (denials[self.ends] > denials[self.starts])

    def _rate_topics(self, english: WordList) -> None:
        rows = np.flatnonzero(self.features[:, Feature.KEPT] + self.features[:, Feature.DROPS] == 0)
        starts, ends, features = self.starts[rows], self.ends[rows], self.features[rows]
        vectors = meanings(self.vocabulary)
        (fit, novelty), chances = np.zeros((2, len(rows)), np.float32), np.exp(features[:, Feature.FORWARD])
        for own in (slice(*edges) for edges in pairwise(starts.searchsorted(self.bounds)) if edges[0] < edges[1]):
            phrases = vectors.take(self.words[rows[own], :LONGEST_PHRASE].T, axis=0).sum(axis=0)
            fit[own], novelty[own] = sentence_fit(phrases, starts[own], ends[own], chances[own])
        self.features[rows, Feature.TOPIC] = fit
        # Among near synonyms the fit is mostly noise. A different sense that suits the sentence clearly better, and
        # that translates back, deserves more than a nudge.
        attested = (features[:, Feature.UNSEEN] == 1) | (features[:, Feature.RARITY] < 0.7)
        eligible = attested & (features[:, Feature.FORWARD] > LEAST_SENSE) & (ends - starts == 1)
        counts = np.diff(self.bounds)[self.bounds.searchsorted(starts, "right") - 1] - 1
        claims = ((fit - CHANCE_FIT * counts) / CLEAR_FIT - 1).clip(0, 1) * novelty * eligible
        claims *= np.exp(features[:, Feature.BACKWARD_WORDS] + 1).clip(max=1) * (self.lengths[rows] == 1)
        for row, claim in zip(rows[claims > 0], claims[claims > 0], strict=True):
            is_lower = english.case(self.vocabulary[self.words[row, 0]]) == Case.LOWER
            self.features[row, Feature.OTHER_SENSE] = claim * is_lower
