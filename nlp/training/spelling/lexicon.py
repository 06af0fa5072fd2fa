"""Choose the lexicon's entries, and index them for finding neighbours.

SCOWL's words are entries. A term or a name becomes one when a curated list or enough text has it, unless it is a
known misspelling or one edit from a far commoner word. All else that any source has is kept as a sighting only.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from wordfreq import get_frequency_dict

from lexling.arrays import Array, bounds_of
from lexling.lm.ngrams import UNKNOWN, english_ngrams
from lexling.models.hashing import hash_words
from lexling.models.store import nest
from lexling.models.table import build_table
from lexling.models.words import build_strings, build_vocabulary
from lexling.spelling.lexicon import EVERY_DIALECT, SIGHTING_FIELDS
from lexling.spelling.neighbours import LONGEST_WORD, letter_set, sound_key
from lexling.text.offensive import is_offensive
from training.spelling.relations import RUN_TOGETHER
from training.spelling.usage import Usage
from training.spelling.variants import find_variants
from training.spelling.wordlists import ScowlWord, read_misspellings, read_scowl, read_terms

CONTRACTIONS = "he's here's how's it's let's she's that's there's what's when's where's who's why's".split()  # noqa: SIM905
COMMON = 1.5e-7  # words this frequent are offered from two or three edits away, and for their sound
FAR_COMMONER, FAMILIAR_LEVEL = 30, 50
LONG_WORD = 7  # from this length on, one source is enough: so long a word rarely hides a typo
NEVER_SEEN = Usage()


@dataclass
class Entry:
    form: str
    frequency: float
    lower_case: bool
    dialects: int
    level: int


def _deletions(word: str) -> set[str]:
    return {word, *(word[:n] + word[n + 1 :] for n in range(len(word)))}


def _added_words(
    terms: Iterable[str], usage: Mapping[str, Usage], frequency: Mapping[str, float], scowl: Mapping[str, ScowlWord]
) -> list[str]:
    nearby: dict[str, float] = {}
    for word in scowl:
        for key in _deletions(word) if frequency.get(word, 0) > 1e-6 else ():
            nearby[key] = max(nearby.get(key, 0), frequency[word])

    def looks_like_a_slip(word: str) -> bool:
        use = usage.get(word, NEVER_SEEN)
        if use.count >= 40 and use.sources.bit_count() >= 4:
            return False
        return max(nearby.get(key, 0) for key in _deletions(word)) > FAR_COMMONER * frequency.get(word, 0)

    def widely_used(word: str, use: Usage) -> bool:
        is_name = use.inside_sentences[word] < 0.2 * use.inside_sentences.total()
        if len(word) >= LONG_WORD and use.count >= 10 and (not is_name or use.count >= 30):
            return True
        return use.count >= (8 if is_name else 5) and use.sources.bit_count() >= (2 if is_name else 3)

    words = {*terms, *(word for word, use in usage.items() if widely_used(word, use))} - scowl.keys()
    return [word for word in words if word.isalpha() and max(word) < "ɐ" and not looks_like_a_slip(word)]


def _entry(word: str, listed: ScowlWord, use: Usage, frequency: float) -> Entry:
    inside = +use.inside_sentences
    lower_case = word in listed.forms or (use.lower_case_sources.bit_count() >= 3 and inside[word] >= 8)
    others = Counter({form: count for form, count in inside.items() if form != word})
    if lower_case and (others.total() < 10 or inside[word] > 0.15 * inside.total()):
        form = word
    else:
        form = max(sorted(others or listed.forms or [word]), key=others.__getitem__)
    form = form if form.lower() == word else word
    return Entry(form, max(frequency, 3e-9), lower_case or form == word, listed.dialects, listed.level)


def _sightings(words: list[str], fields: list[list[int]]) -> dict[str, Array]:
    payloads = sum(np.array(values) << shift for values, (shift, _) in zip(fields, SIGHTING_FIELDS, strict=True))
    return build_table(hash_words(words), np.asarray(payloads))[0]


def _sound_index(words: list[str], common: Array) -> dict[str, Array]:
    entries = np.flatnonzero(common)
    keys, key_of_entry = np.unique(hash_words([sound_key(words[entry]) for entry in entries]), return_inverse=True)
    table, slots = build_table(keys)
    bounds = bounds_of(np.bincount(slots[key_of_entry], minlength=len(table["cells"]))).astype(np.int32)
    return table | {"bounds": bounds, "entries": entries[np.argsort(slots[key_of_entry])].astype(np.int32)}


def _neighbour_index(words: list[str], frequencies: Array) -> dict[str, Array]:
    lengths = np.array([len(word) for word in words])
    return nest("sounds", _sound_index(words, frequencies > COMMON)) | {
        "letter_sets": np.fromiter(map(letter_set, words), np.uint64),
        "length_bounds": np.searchsorted(lengths, np.arange(LONGEST_WORD + 8)),
        "initials": np.array([ord(word[0]) % 256 for word in words], np.uint8),
        "reach": np.where(frequencies > COMMON, 3, np.where(lengths > 7, 2, 1)).astype(np.int8),
    }


def _is_plain(word: str, entry: Entry) -> bool:
    """Names keep their spelling, and SCOWL gives dialects to many short rare words by mistake ("et", "prev")."""
    if entry.form != word:
        return len(word) > LONG_WORD and re.search("i[sz](e[ds]?|ing|ations?)$", word) is not None  # "Americanize"
    return len(word) > 5 or 0 < entry.level <= FAMILIAR_LEVEL


def _variant_rows(entries: Mapping[str, Entry]) -> Array:
    """Also gives a word to each dialect that has no other spelling for it."""
    ids = {word: number for number, word in enumerate(entries)}
    rows = []
    plain = {word for word, entry in entries.items() if _is_plain(word, entry)}
    for word, spellings in find_variants({word: entry.dialects for word, entry in entries.items()}, plain).items():
        entries[word].dialects |= sum(1 << n for n, spelling in enumerate(spellings) if spelling is None)
        rows.append([ids[word], *(ids[spelling or word] for spelling in spellings)])
    return np.array(rows, np.int32)


def build_lexicon(packages: Path, usage: Mapping[str, Usage]) -> dict[str, Array]:
    scowl, rarest = read_scowl(packages, range(71)), read_scowl(packages, range(71, 81))
    scowl |= {word: ScowlWord(10, EVERY_DIALECT, {word}) for word in CONTRACTIONS}
    (curated, term_lists), misspellings = read_terms(packages), read_misspellings(packages)
    web: dict[str, float] = get_frequency_dict("en")
    frequency = {w: 0.75 * usage.get(w, NEVER_SEEN).share + 0.25 * web.get(w, 0) for w in web.keys() | usage.keys()}
    listed = dict(scowl)
    corrections = {right for rights in misspellings.values() for right in rights if len(right) >= LONG_WORD}
    in_use = {
        word
        for word, entry in rarest.items()
        if word in entry.forms and len(word) >= LONG_WORD and frequency.get(word, 0) > 3e-9
    }
    for word in _added_words({*curated, *corrections, *in_use}, usage, frequency, scowl):
        if (word not in misspellings or usage.get(word, NEVER_SEEN).count >= 100) and word not in RUN_TOGETHER:
            listed[word] = ScowlWord(0, EVERY_DIALECT, {curated[word]} if word in curated else set())
    words = sorted((word for word in listed if len(word) <= LONGEST_WORD), key=lambda word: (len(word), word))
    entries = {w: _entry(w, listed[w], usage.get(w, NEVER_SEEN), frequency.get(w, 0)) for w in words}
    variants = _variant_rows(entries)
    frequencies = np.array([entry.frequency for entry in entries.values()])

    repeated = (word for word, use in usage.items() if use.count > 2 or use.sources.bit_count() > 1)
    seen = {*rarest, *term_lists, *repeated, *(word for word, share in web.items() if share > 3e-8)}
    others = sorted(w for w in seen if w.isascii() and w.isalpha() and not (w in entries and entries[w].lower_case))
    fields = [
        [int(word in rarest) for word in others],
        [bisect([1, 2, 4], term_lists[word]) for word in others],
        [bisect([1, 2, 4], usage.get(word, NEVER_SEEN).sources.bit_count()) for word in others],
        [bisect([1e-8, 3e-8, 6e-8, 1e-7, 2e-7, 5e-7, 2e-6], web.get(word, 0)) for word in others],
    ]
    return {
        **nest("words", build_vocabulary(words) | build_strings([entry.form for entry in entries.values()])),
        "frequencies": (np.rint(np.log(frequencies) * 8) / 8).astype(np.float16),
        "lower_case": np.array([entry.lower_case for entry in entries.values()]),
        "dialects": np.array([entry.dialects & EVERY_DIALECT for entry in entries.values()], np.uint8),
        "levels": np.array([entry.level for entry in entries.values()], np.uint8),
        "offensive": np.array([is_offensive(word) for word in words]),
        "ngram_ids": english_ngrams().vocabulary.ids(words, UNKNOWN),
        "regional": variants[:, 0],
        "variants": variants[:, 1:],
        **nest("sightings", _sightings(others, fields)),
        **nest("neighbours", _neighbour_index(words, frequencies)),
    }
