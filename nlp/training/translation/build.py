"""Build one language's model file from its aligned text and its dictionary."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from lexling.arrays import Array, Floats, Hashes
from lexling.models.store import Model, nest
from lexling.text.words import NUMBER_KEY
from lexling.translation.analogy import build_rules
from lexling.translation.keys import QUESTION, is_word
from lexling.translation.reordering import word_traits
from lexling.translation.table import SHIFTS, Phrase, PhraseTable, build_phrase_table, unpack
from lexling.translation.words import LONGEST_WORD, MOST_WORDS, Case, Tag, WordList, build_word_list
from training.ngrams import train_ngrams
from training.translation import phrases
from training.translation.english import ALWAYS_LISTED
from training.translation.evidence import AlignedLanguage
from training.translation.function_words import dropped_words, inserted_words, negating_words
from training.translation.jumps import train_jumps
from training.translation.parallel import SETTINGS, Side
from training.translation.phrases import Pairs, Text, WordTranslations
from training.translation.priors import dictionary_pairs
from training.translation.rules import cognate_rules, inflection_rules

TEXT_PAIRS, DICTIONARY_PAIRS = 115_000, 88_000
ORDER, WORDS, NGRAMS = 3, 16_000, 105_000
RULE_EXAMPLES = 12_000


def _text(side: Side, ids: Mapping[str, int], links: Array) -> Text:
    numbers = np.array([ids.get(key, 0) for key in side.keys], np.int32)
    return Text(numbers[side.ids], phrases.sentence_numbers(side.bounds), links)


def _foreign_words(language: AlignedLanguage) -> list[str]:
    counts, frequencies = language.foreign.counts(), language.frequencies
    ranked = sorted(frequencies, key=lambda word: (-frequencies[word] - 2 * (word in counts), word))
    usable = [word for word in ranked if is_word(word) and len(word) <= LONGEST_WORD and frequencies[word]]
    return sorted(ALWAYS_LISTED.union(usable[: MOST_WORDS - len(ALWAYS_LISTED)]))


def _balanced(pairs: Pairs, ids: tuple[Mapping[str, int], Mapping[str, int]]) -> Pairs:
    """The pairs with as many numbers, and question openers, on one side as on the other."""
    foreign, english = map(unpack, pairs.phrases)
    keep = np.ones(len(foreign), bool)
    for key in (NUMBER_KEY, QUESTION):
        keep &= (foreign == ids[0][key]).sum(axis=1) == (english == ids[1][key]).sum(axis=1)
    return pairs[keep & ((foreign == ids[0][NUMBER_KEY]).sum(axis=1) < 2)]


def _dictionary(
    language: AlignedLanguage, ids: tuple[Mapping[str, int], Mapping[str, int]], english: WordList, seen: Pairs
) -> Pairs:
    """The dictionary's pairs that are likeliest to be needed."""

    def frequency(phrase: Phrase, of_word: Callable[[str], float]) -> float:
        return float(min(map(of_word, phrase))) - 1.5 * (len(phrase) > 1)

    entries = {
        pair: evidence
        for pair, evidence in language.dictionary.pairs.items()
        if all(word in ids[side] for side in (0, 1) for word in pair[side])
    }
    frequencies = np.array(
        [(frequency(f, language.frequencies.__getitem__), frequency(e, english.frequency)) for f, e in entries]
    )
    pairs = dictionary_pairs(entries, ids, frequencies, seen)
    need = (np.log10(pairs.priors) * 2 + frequencies.T.clip(max=4) - np.array([[0], [1.0]])).max(axis=0)
    return pairs[np.argsort(-need)[:DICTIONARY_PAIRS]]


def _choose_pairs(pairs: Pairs, directions: list[WordTranslations], sentences_too: bool) -> tuple[Pairs, Floats]:
    """The pairs to keep, and their scores. Without `sentences_too`, English is translated word by word alone."""
    scores, lengths = phrases.probabilities(pairs), phrases.lengths_of(pairs.phrases)
    hopeful = (pairs.priors[0] > 0) | (pairs.uses > 1) | (lengths.sum(axis=0) <= 5)
    pairs, scores, lengths = pairs[hopeful], scores[:, hopeful], lengths[:, hopeful]
    by_words = np.stack([directions[0].score(*pairs.phrases), directions[1].score(*pairs.phrases[::-1])])
    scores = np.vstack([scores, np.where(pairs.priors > 0, np.maximum(by_words, scores - 1), by_words)])
    values = phrases.worth(pairs, scores, np.stack([lengths[0] > 0, (lengths[1] == 1) | sentences_too]))
    kept = pairs.priors[0] > 0
    best = np.argsort(-values * ~kept)[:TEXT_PAIRS]
    kept[best[values[best] > 0]] = True
    return pairs[kept], scores[:, kept]


def _word_list(language: AlignedLanguage, words: list[str]) -> dict[str, Array]:
    dictionary, counts = language.dictionary, language.foreign.counts()
    cases = language.foreign.cases | dictionary.cases
    cases |= {word: case for word, case in language.foreign.cases.items() if counts.get(word, 0) >= 5}
    tags = [dictionary.tags.get(word, 0) for word in words]
    for number, word in enumerate(words):
        for lemma in dictionary.lemmas.get(word, []):
            tags[number] |= dictionary.tags.get(lemma, 0) & ~(Tag.NAME | Tag.PERSON)
    frequencies = np.array([language.frequencies.get(word, 0) for word in words])
    return build_word_list(words, np.array([cases.get(w, Case.LOWER) for w in words]), np.array(tags), frequencies)


def _without_unused(words: list[str], used: Hashes) -> tuple[list[str], Hashes]:
    ids = unpack(used)
    kept = np.union1d(ids, [0])
    renumbered = np.searchsorted(kept, ids).astype(np.uint64) << np.array(SHIFTS, np.uint64)
    return [words[number] for number in kept], renumbered.sum(axis=1, dtype=np.uint64)


def _direction(
    sides: Sequence[Side], texts: Sequence[Text], lists: Sequence[WordList], table: PhraseTable
) -> tuple[dict[str, Array], dict[str, Any]]:
    source, target = lists
    examples = sorted(
        word for word, uses in sides[0].counts().items() if uses < 300 and is_word(word) and source.id(word)
    )
    examples = sorted(random.Random(0).sample(examples, min(len(examples), RULE_EXAMPLES)))
    rare = [word for word in list(source)[::4] if source.frequency(word) < 4]
    arrays = nest("inflections", build_rules(inflection_rules(examples, table, source, target)))
    arrays |= nest("cognates", build_rules(cognate_rules(rare, table, target)))
    arrays["jumps"] = train_jumps(texts[0], texts[1], word_traits(sides[0].keys, source)[:, sides[0].ids])
    return arrays, {
        "dropped": dropped_words(sides[0], texts[0], source),
        "inserted": inserted_words(sides[1], texts[1]),
    }


def build_language(code: str, language: AlignedLanguage, english: WordList) -> tuple[dict[str, Array], dict[str, Any]]:
    """The arrays and the facts of the model file, all but the decoder's weights."""
    words = _foreign_words(language)
    ids = ({w: n for n, w in enumerate(words)}, {w: n for n, w in enumerate(english)})
    sides = (language.foreign, language.english)
    texts = (_text(sides[0], ids[0], language.links[0]), _text(sides[1], ids[1], language.links[1]))
    seen = _balanced(phrases.extract(*texts, language.weights), ids)
    listed = _dictionary(language, ids, english, seen)
    single = listed[(phrases.lengths_of(listed.phrases) == 1).all(axis=0)]
    single_ids = (single.phrases >> np.uint64(SHIFTS[0])).astype(np.int64)
    directions = [
        WordTranslations(texts[0], texts[1], language.weights, single_ids, single.priors[0]),
        WordTranslations(texts[1], texts[0], language.weights, single_ids[::-1], single.priors[1]),
    ]
    spaced = language.foreign.spaced
    pairs, scores = _choose_pairs(phrases.merge(seen, listed), directions, spaced)
    words, foreign_phrases = _without_unused(words, pairs.phrases[0])
    arrays = nest("words", _word_list(language, words))
    arrays |= nest("pairs", build_phrase_table(foreign_phrases, pairs.phrases[1], scores, pairs.uses))
    meta: dict[str, Any] = {"name": SETTINGS["names"][code], "spaced": spaced, "habits": language.foreign.habits}
    meta["compounding"] = code in SETTINGS["compounding"] or not spaced
    meta |= {
        "english": english.checksum(),
        "negations": negating_words(sides, texts),
        "infixes": SETTINGS["infixes"].get(code, []),
    }
    lists = (WordList(Model(arrays, meta).part("words")), english)
    for name, step in (("into", 1), ("from", -1))[: 1 + spaced]:
        table = PhraseTable(Model(arrays).part("pairs"), lists[::step][0], lists[::step][1], name == "into")
        part, meta[name] = _direction(sides[::step], texts[::step], lists[::step], table)
        arrays |= nest(name, part)
    if spaced:
        chosen = np.random.default_rng(0).random(len(language.weights)) < language.weights
        arrays |= nest("ngrams", train_ngrams(language.foreign.corpus(chosen), ORDER, WORDS, NGRAMS))
    return arrays, meta
