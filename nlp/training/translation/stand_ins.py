"""For each English word too rare to have a good vector, common words that lie where it would, chosen by WordNet."""

import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from lexling.arrays import Array
from lexling.lm.ngrams import UNKNOWN, english_ngrams
from lexling.translation.topic import RELIABLE_VECTORS, STAND_INS, own_meanings
from lexling.translation.words import WordList

WORDNET = Path("/usr/share/wordnet")
SENSES = 2


def _descriptions() -> dict[str, list[str]]:
    """The words of each lemma's first senses: synonyms and broader terms twice, and the definition once."""
    described: dict[str, list[str]] = defaultdict(list)
    for part in ("noun", "verb", "adj"):
        names, broader, definitions = {}, {}, {}
        for line in (WORDNET / f"data.{part}").read_text().splitlines():
            if not line.startswith(" "):
                head, _, gloss = line.partition("|")
                key, fields = head[:8], head.lower().split()
                names[key] = re.findall("[a-z]{3,}", " ".join(fields[4 : 4 + 2 * int(fields[3], 16) : 2]))
                broader[key] = re.findall(r"[@&]i? (\d{8})", head)
                definitions[key] = re.findall("[a-z]+", gloss.partition('"')[0].lower())
        for line in (WORDNET / f"index.{part}").read_text().splitlines():
            for key in re.findall(r"\b\d{8}\b", line)[:SENSES]:
                kin = [name for other in (key, *broader[key]) for name in names.get(other, [])]
                described[line.split()[0]] += 2 * kin + definitions[key]
    return described


def choose_stand_ins(words: WordList) -> Array:
    """A column of word ids for each word, or of zeros where its own vector will do."""
    strings, described = list(words), _descriptions()
    ids = english_ngrams().vocabulary.ids(strings, UNKNOWN)
    reliable = (ids != UNKNOWN) & (ids < RELIABLE_VECTORS)
    numbers = {word: number for number, word in enumerate(strings) if reliable[number]}
    vectors, stand_ins = own_meanings(ids), np.zeros((STAND_INS, len(strings)), np.uint16)
    for number in np.flatnonzero(~reliable).tolist():
        word = strings[number]
        lemmas = [] if word in described else words.lemmas(word)
        if lemmas and lemmas[0] in numbers:
            stand_ins[:, number] = numbers[lemmas[0]]
        elif kin := [numbers[other] for other in described.get(lemmas[0] if lemmas else word, []) if other in numbers]:
            rows = vectors[kin]
            missing = rows.sum(axis=0)
            missing *= STAND_INS * 0.8 / max(float(np.linalg.norm(missing)), 1e-6)
            for place in range(STAND_INS):  # each takes the greatest bite out of what is still missing
                best = int((rows @ missing).argmax())
                stand_ins[place, number], missing = kin[best], missing - rows[best]
    return stand_ins
