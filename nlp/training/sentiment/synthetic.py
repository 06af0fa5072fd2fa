"""Made-up examples of what the labelled sets show too rarely: jargon, exclamations, contrast and negation."""

import random
import re
from collections.abc import Sequence

import numpy as np

from lexling.arrays import Bools, Ints
from lexling.models.hashing import hash_words
from lexling.sentiment.classifier import NEGATIVE, POSITIVE
from lexling.sentiment.features import Lexicon
from lexling.text.words import PLACEHOLDER
from training.corpus import Corpus
from training.sentiment.examples import Example, Source
from training.sentiment.lexicon import EMOJI

JARGON, EXCLAMATIONS = Source("jargon", "manual", 0.12), Source("exclamations", "talk", 2)
USES_IN_MANUALS, SCRAPS_PER_WORD, LONGEST_SCRAP = 40, 60, 9
DEGREES = ("very", "really", "extremely", "pretty", "quite")
GRADED_SHARE = 0.004  # of a word's uses, after one of them
PERSONAL = ("thanks", "thank", "love", "hate", "hope", "welcome", "enjoy", "unfortunately", "excellent", "awesome")
CONTRASTS, SHORT_TEXT = 3000, 60
_PREDICATE = re.compile(r"\b(is|was|are|were|it's|that's|I'm) (?:very |so |really )?([a-z]+)\b", re.IGNORECASE)
_BENT = re.compile(r"\b(?:not|no|never|but)\b|n['’]t|[.!?] ", re.IGNORECASE)


class PolarWords:
    """The polar words of the corpus, told apart: a judgement takes a degree, but nothing is "very fatal"."""

    def __init__(self, corpus: Corpus, lexicon: Lexicon) -> None:
        self.words, ids = np.unique(np.array(corpus.keys(), object), return_inverse=True)
        self.stream = ids.astype(np.int32)[corpus.stream]
        self.polarities = lexicon.polarities(hash_words(self.words.tolist()))
        graded = self._counts(self.stream[1:][np.isin(self.words, DEGREES)[self.stream[:-1]]])
        polar, gradable = np.abs(self.polarities) >= 2, graded > GRADED_SHARE * self._counts(self.stream)
        self.judgements: Bools = polar & (gradable | np.isin(self.words, PERSONAL))
        technical = [name.startswith("technical") for name in corpus.sources]
        in_manuals = np.repeat(technical, np.diff(corpus.source_bounds))
        usual = self._counts(self.stream[in_manuals]) >= USES_IN_MANUALS
        self.jargon_places = np.flatnonzero(in_manuals & (polar & usual & ~self.judgements)[self.stream])

    def _counts(self, words: Ints) -> Ints:
        return np.bincount(words, minlength=len(self.words))


def jargon(corpus: Corpus, polar: PolarWords) -> list[Example]:
    """Scraps of manuals around polar words that judge nothing, as neutral. Headings and log lines look like them."""
    chance, examples, words = np.random.default_rng(0), [], polar.stream[polar.jargon_places]
    for word in np.unique(words):
        for place in chance.permutation(polar.jargon_places[words == word])[:SCRAPS_PER_WORD].tolist():
            size = int(chance.integers(2, LONGEST_SCRAP + 1))
            first = place - int(chance.integers(size))
            forms = [corpus.forms[form] for form in corpus.stream[first : first + size].tolist()]
            plain = all(form.isalpha() or form == PLACEHOLDER for form in forms)
            if plain and not polar.judgements[polar.stream[first : first + size]].any():
                examples.append(Example(" ".join(forms) + "." * int(chance.integers(2)), (0, 0, 1), JARGON))
    return examples


def exclamations(polar: PolarWords) -> list[Example]:
    """A strong judgement or an emoji, alone."""
    strong = polar.judgements & (np.abs(polar.polarities) >= 4)
    signs = {f"{word.title()}.": sign for word, sign in zip(polar.words[strong], polar.polarities[strong], strict=True)}
    signs |= {emoji: rating for rating, group in EMOJI.items() for emoji in group}
    return [Example(text, (float(sign > 0), float(sign < 0), 0), EXCLAMATIONS) for text, sign in signs.items()]


def _short(examples: Sequence[Example], label: int) -> list[Example]:
    return [it for it in examples if it.shares[label] > 0.9 and len(it.text) < SHORT_TEXT and not _BENT.search(it.text)]


def _like(example: Example) -> Source:
    return Source("composed", example.source.register, 0.25)


def contrasts(examples: Sequence[Example]) -> list[Example]:
    """Two opposite sentences joined by "but": the second mostly wins."""
    chance, positive, negative, made = random.Random(0), _short(examples, POSITIVE), _short(examples, NEGATIVE), []
    for _ in range(CONTRASTS // 2):
        good, bad = chance.choice(positive), chance.choice(negative)
        for first, second, shares in ((good, bad, (0.1, 0.8, 0.1)), (bad, good, (0.8, 0.1, 0.1))):
            joint = chance.choice([", but ", " but "])
            made.append(Example(first.text.rstrip(".!? ") + joint + second.text, shares, _like(second)))
    return made


def negations(examples: Sequence[Example], lexicon: Lexicon) -> list[Example]:
    """Sentences whose polar predicate is denied. "Not good" is bad, but "not bad" is only faint praise."""
    made = []
    for label, sign, shares in ((POSITIVE, 1, (0.02, 0.85, 0.13)), (NEGATIVE, -1, (0.55, 0.05, 0.4))):
        for example in _short(examples, label):
            match = _PREDICATE.search(example.text)
            if match and sign * lexicon.polarities(hash_words([match[2].lower()]))[0] >= 3:
                made.append(Example(f"{example.text[: match.end(1)]} not {match[2]}.", shares, _like(example)))
    return made


def synthetic_examples(examples: Sequence[Example], corpus: Corpus, lexicon: Lexicon) -> list[Example]:
    polar = PolarWords(corpus, lexicon)
    return jargon(corpus, polar) + exclamations(polar) + contrasts(examples) + negations(examples, lexicon)
