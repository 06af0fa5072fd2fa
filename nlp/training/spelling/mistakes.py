"""Paragraphs with known mistakes: real ones, and made-up ones drawn from the error model."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

import numpy as np

from lexling.arrays import has
from lexling.markup.reader import read_prose
from lexling.models.hashing import hash_words
from lexling.spelling.candidates import splits
from lexling.spelling.confusions import NO_WORD
from lexling.spelling.findings import SpellingOptions
from lexling.spelling.lexicon import FUNCTION_WORD
from lexling.spelling.marks import Mark
from lexling.spelling.models import SpellingModels
from lexling.spelling.passage import Passage
from lexling.text.words import fold, match_case
from training.spelling.typos import Typo

FORMATS = {"md": "markdown", "rst": "rst", "tex": "latex", "txt": "text"}
# Chances for each word. They only set how many examples there are: the fit weighs each kind by its real frequency.
CHANCES = {"nonword": 0.016, "run together": 0.002, "broken": 0.0008, "moved space": 0.0004, "compound": 0.06}
REAL_WORD_RATE = 1.6e-5
LEAST_GAP = 6  # tokens between mistakes, so that each is seen in clean context
SECOND_SLIP = 0.1
LISTED_SHARE, MISFORMED_SHARE = 0.45, 0.12
# Endings that people get wrong, as (right, wrong).
_NO_HALVES = ("ing", "ion", "ted", "red", "led", "ally", "able")
_MISFORMATIONS = [
    (re.compile(right), wrong)
    for right, wrong in (
        (r"(.)\1(ed|ing|er)$", r"\1\2"),
        (r"([aeiou])([lnprt])(ed|ing)$", r"\1\2\2\3"),
        (r"(?<=...)ie([sd])$", r"y\1"),
        (r"(?<=..[cgkstuvz])(ing|able)$", r"e\1"),
        (r"ible$", "able"),
        (r"able$", "ible"),
        (r"en(t|ce|cy|tly)$", r"an\1"),
        (r"an(t|ce|cy|tly)$", r"en\1"),
        (r"(?<=[aeiou]l)ly$|(?<=ic)ally$", "y"),
        (r"ely$", "ly"),
    )
]


@dataclass(frozen=True)
class Marked:
    """A paragraph, and by start offset each mistake's end, correction and kind."""

    text: str
    mistakes: Mapping[int, tuple[int, str, str]]


def real_mistakes(typos: Iterable[Typo]) -> Iterator[Marked]:
    marked = defaultdict[str, dict[int, tuple[int, str, str]]](dict)
    for typo in typos:
        if place := read_prose(typo.text, FORMATS[typo.format]).locate(typo.start):
            _, paragraph, start = place
            marked[paragraph.text][start] = (start + len(typo.wrong), fold(typo.right), f"real {typo.kind}")
    return (Marked(text, mistakes) for text, mistakes in marked.items())


def _misformed(word: str) -> list[str]:
    return [right.sub(wrong, word) for right, wrong in _MISFORMATIONS if len(word) > 5 and right.search(word)]


class Typist:
    """Makes mistakes as the error model expects them, and as people are known to have made them."""

    def __init__(self, models: SpellingModels, misspellings: Mapping[str, Sequence[str]], seed: int) -> None:
        self._models, self._misspellings, self._random = models, misspellings, random.Random(seed)
        self._slips: dict[str, list[str]] = {}
        confusions, vocabulary = models.confusions, models.ngrams.vocabulary
        typed_words = confusions.typed.tolist()
        self._confusions = defaultdict[str, dict[str, float]](dict)
        for typed, start, end in zip(typed_words, *confusions.rows(hash_words(typed_words)), strict=True):
            for meant, rate in zip(
                confusions.meant[start:end].tolist(), confusions.rates[start:end].tolist(), strict=True
            ):
                words = " ".join(vocabulary[word] for word in meant if word != NO_WORD)
                self._confusions[words][typed] = REAL_WORD_RATE * float(np.exp(rate))

    def _slip(self, word: str) -> str:
        if word not in self._slips:
            cuts = [(word[:n], word[n:]) for n in range(len(word) + 1)]
            edited = {a + letter + b[skip:] for a, b in cuts for letter in ("", *ascii_lowercase) for skip in (0, 1)}
            typos = sorted((edited | {a + b[1::-1] + b[2:] for a, b in cuts}) - {word})
            weights = np.exp([-self._models.errors.cost(word, typo, 1) for typo in typos])
            self._slips[word] = self._random.choices(typos, weights.tolist(), k=24)
        return self._random.choice(self._slips[word])

    def _misspell(self, word: str) -> str:
        if word in self._misspellings and self._random.random() < LISTED_SHARE:
            return self._random.choice(self._misspellings[word])
        if self._random.random() < MISFORMED_SHARE and (misformed := _misformed(word)):
            return self._random.choice(misformed)
        typo = self._slip(word)
        return self._slip(typo) if len(word) > 5 and self._random.random() < SECOND_SLIP else typo

    def _mistake(self, word: str, following: str | None, halves: int | None) -> tuple[int, str, str] | None:
        """How many tokens it replaces, with what, and its kind; mostly there is none."""
        draw = self._random.random()
        for width, meant in ((1, word), (2, f"{word} {following}")):
            for typed, chance in self._confusions.get(meant, {}).items():
                if (draw := draw - min(chance, 0.4)) < 0:
                    return width, typed, "real word"
        if (draw := draw - CHANCES["nonword"] * min(len(word) / 6, 2) ** 2) < 0 and len(word) > 1:
            return 1, self._misspell(word), "nonword"
        if (draw := draw - CHANCES["broken"]) < 0 and len(word) > 2:
            cut = self._random.randrange(1, len(word))
            return 1, f"{word[:cut]} {word[cut:]}", "broken"
        if halves and (draw := draw - CHANCES["compound"] * (len(word) / 8) ** 2) < 0:
            return 1, f"{word[:halves]} {word[halves:]}", "compound"
        if following and f"{word} {following}" in self._misspellings and (draw := draw - 0.03) < 0:
            return 2, word + following, "run together"
        if following and (draw := draw - CHANCES["run together"]) < 0:
            commonest = self._models.lexicon.frequencies[self._models.lexicon.ids([word, following])].max()
            usual = commonest > FUNCTION_WORD or self._random.random() < 0.15
            return (2, word + following, "run together") if usual else None
        if following and min(len(word), len(following)) > 1 and draw - CHANCES["moved space"] < 0:
            cut, joined = len(word) + self._random.choice((-1, 1)), word + following
            return 2, f"{joined[:cut]} {joined[cut:]}", "moved space"
        return None

    def _compound_cuts(self, keys: Sequence[str]) -> dict[int, int]:
        """Where each form that is made of two common words divides."""
        lexicon = self._models.lexicon
        cuts = {}
        for form, (key, pairs) in enumerate(zip(keys, splits(keys, lexicon), strict=True)):
            for pair in pairs:
                cut = len(lexicon.words[pair[0]])
                is_long = min(cut + 1, len(key) - cut) > 2
                if is_long and min(map(lexicon.frequency, pair)) > -11.5 and key[cut:] not in _NO_HALVES:
                    cuts[form] = cut
        return cuts

    def type_paragraphs(self, texts: Sequence[str]) -> Iterator[Marked]:
        passage = Passage(texts, self._models, SpellingOptions())
        tokens, cuts = passage.tokens, self._compound_cuts(passage.tokens.form_keys)
        draws = np.random.default_rng(self._random.getrandbits(32)).random(len(tokens))
        spared = has(passage.marks, Mark.NAME) & (draws < 0.5)
        usable = [*(passage.checked & ~passage.unlisted & ~spared).tolist(), False]
        starts, ends, forms = tokens.starts.tolist(), tokens.ends.tolist(), tokens.form_ids.tolist()
        keys = [tokens.form_keys[form] for form in forms]
        for text, first, last in zip(texts, tokens.bounds.tolist(), tokens.bounds[1:].tolist(), strict=False):
            typed, mistakes, copied, token = "", {}, 0, first
            while token < last:
                following = keys[token + 1] if token + 1 < last and usable[token + 1] else None
                if usable[token] and (mistake := self._mistake(keys[token], following, cuts.get(forms[token]))):
                    width, wrong, kind = mistake
                    typed, copied = typed + text[copied : starts[token]], ends[token + width - 1]
                    mistakes[len(typed)] = (len(typed) + len(wrong), " ".join(keys[token : token + width]), kind)
                    typed += match_case(wrong, text[starts[token] : copied])
                    token += LEAST_GAP
                token += 1
            if mistakes:
                yield Marked(typed + text[copied:], mistakes)
