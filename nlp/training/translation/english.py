"""What all languages share: the English word list with its paradigms, and a model of everyday English."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import wordfreq

from lexling.arrays import Array
from lexling.models.store import Model, nest
from lexling.text.words import NUMBER_KEY, Kind, kind_of
from lexling.translation.keys import MOVABLE_MARKS, is_word
from lexling.translation.words import MOST_WORDS, Case, InflectedWordList, Tag, build_word_list
from training.corpus import english_corpus
from training.ngrams import train_ngrams
from training.translation.dictionaries import given_names
from training.translation.parallel import SETTINGS, read_parallel, read_side, usual_cases
from training.translation.stand_ins import WORDNET, choose_stand_ins

_PARTS = {"noun": Tag.NOUN, "verb": Tag.VERB, "adj": Tag.ADJECTIVE, "adv": Tag.ADVERB}
ALWAYS_LISTED = frozenset(["", NUMBER_KEY, *MOVABLE_MARKS])
ORDER, WORDS, NGRAMS = 4, 18_000, 230_000


def negations(words: Iterable[str]) -> list[str]:
    plain = "not no never nothing nobody none nowhere neither nor without cannot".split()  # noqa: SIM905
    return [word for word in words if word in plain or word.endswith("n't")]


def zipf_frequencies(language: str, counts: Mapping[str, int]) -> dict[str, float]:
    """wordfreq's figures on Zipf's scale, and the parallel text's own for the words that it lacks."""
    total = sum(counts.values())
    shares = {key: count / total / 10 for key, count in counts.items() if count}
    if language in wordfreq.available_languages():
        listed = wordfreq.get_frequency_dict(language)
        shares = listed | {key: listed.get(key.casefold().rstrip("'"), share) for key, share in shares.items()}
    return dict(zip(shares, (9 + np.log10(list(shares.values()))).tolist(), strict=True))


def _suffixed(word: str, suffix: str) -> list[str]:
    """The regular spellings, likeliest first."""
    if re.search("[^aeiou]y$", word) and suffix != "ing":
        return [word[:-1] + ("ies" if suffix == "s" else f"i{suffix}")]
    if suffix == "s":
        return [word + "es"] if re.search("(s|x|z|ch|sh)$", word) else [word + "s", *[word + "es"] * word.endswith("o")]
    return [word[:-1] + suffix, word + suffix] if word.endswith("e") else [word + suffix]


def _inflections(lemma: str, part: str, irregular: list[str]) -> list[list[str]]:
    """The possible spellings of each form of a paradigm. `irregular` has the commonest first."""

    def form(suffix: str) -> list[str]:
        return [word for word in irregular if word.endswith(suffix)] + _suffixed(lemma, suffix)

    if part == "noun":
        return [[lemma], [*irregular[:1], *[lemma[:-2] + "en"] * lemma.endswith("man"), *_suffixed(lemma, "s")]]
    if part == "adj":
        return [[lemma], form("er"), form("est")]
    pasts = [word for word in irregular if not word.endswith(("ing", "s"))]
    participles = [word for word in pasts if re.search("n$|ne$|u[nm][gk]?$", word) and not word.endswith("an")]
    simple = [word for word in pasts if word not in participles]
    regular = _suffixed(lemma, "ed")
    return [[lemma], form("s"), simple + regular + participles, participles + simple + regular, form("ing")]


def _paradigms(part: str, lemmas: Iterable[str], ids: Mapping[str, int], frequencies: Mapping[str, float]) -> Array:
    irregular = defaultdict(list)
    for line in (WORDNET / f"{part}.exc").read_text().splitlines():
        word, *bases = line.split()
        for base in bases if word in ids else ():
            irregular[base].append(word)
    rows = []
    for lemma in lemmas:
        forms = _inflections(lemma, part, sorted(irregular[lemma], key=lambda word: -frequencies.get(word, 0)))
        row = [next((ids[word] for word in spellings if word in ids), 0) for spellings in forms]
        if len(lemma) > 1 and sum(map(bool, row)) > 1 + (part != "noun"):
            rows.append(row)
    return np.array(rows, np.uint16).T


def build_english(data: Path, work: Path) -> tuple[dict[str, Array], dict[str, Any]]:
    """The arrays and the facts of the model file."""
    sentences: dict[str, None] = {}
    for language in SETTINGS["names"]:
        _, english, weights = read_parallel(data / "translation", language)
        sentences |= dict.fromkeys(text for text, weight in zip(english, weights, strict=True) if weight >= 1)
    side = read_side(list(sentences), "en")
    counts = side.counts()
    frequencies = zipf_frequencies("en", counts)
    lemmas = {
        part: [line.split()[0] for line in (WORDNET / f"index.{part}").read_text().splitlines() if line[0] != " "]
        for part in _PARTS
    }
    tags: dict[str, int] = defaultdict(int)
    for part, tag in _PARTS.items():
        for lemma in lemmas[part]:
            tags[lemma] |= tag
    for name in given_names(data / "translation"):
        tags[name] |= Tag.PERSON
    ranked = sorted(frequencies, key=lambda word: -frequencies[word] - 2 * (word in counts) - 0.5 * (word in tags))
    usable = (word for word in ranked if is_word(word) and kind_of(word) == Kind.WORD and max(word) < "ɐ")
    words = sorted(ALWAYS_LISTED.union(islice(usable, MOST_WORDS - len(ALWAYS_LISTED))))
    ids = {word: number for number, word in enumerate(words)}
    corpus = english_corpus(data, work)
    sample = corpus.stream[: len(corpus.stream) // 3 * 3].reshape(-1, 3)
    after_word = np.array([form.isalpha() and form.islower() for form in corpus.forms])[sample[:, 0]]
    cases = side.cases | usual_cases(corpus.forms, sample[:, 1], after_word)
    # Everyday text knows best that an apple is seldom a company.
    cases |= {word: case for word, case in side.cases.items() if counts.get(word, 0) >= 8 and case == Case.LOWER}
    arrays = build_word_list(
        words,
        np.array([cases.get(word, Case.LOWER if word in tags else Case.TITLE) for word in words]),
        np.array([tags.get(word, 0) for word in words]),
        np.array([frequencies.get(word, 0) for word in words]),
    )
    for part in ("noun", "verb", "adj"):
        arrays[f"paradigms.{part}"] = _paradigms(part, (w for w in lemmas[part] if w in ids), ids, frequencies)
    model = train_ngrams(side.corpus(np.ones(len(sentences), bool)), ORDER, WORDS, NGRAMS)
    stand_ins = {"stand_ins": choose_stand_ins(InflectedWordList(Model(arrays)))}
    meta = {"name": "English", "spaced": True, "habits": side.habits, "negations": negations(words)}
    return nest("words", arrays) | nest("ngrams", model) | stand_ins, meta
