"""The Japanese dictionary's entries, from EDICT."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import regex

from lexling.cjk.conjugation import stems
from lexling.cjk.dictionary import Entry, Use, dictionary_key
from lexling.cjk.japanese import FUNCTION_WORDS
from lexling.text.tokens import has_cjk
from training.cjk import grammar
from training.cjk.equivalents import Translations
from training.cjk.japanese_names import name_entries
from training.cjk.japanese_readings import ALONE, count_readings, hiragana
from training.cjk.sources import JapaneseEntry, read_edict, word_frequencies
from training.cjk.treebank import Sentence

LEAST_FREQUENCY = 1e-8  # rarer words are left out, unless EDICT calls them common or the treebank has them
ONE_SENSE_BELOW = 1e-7
SHORT_WORD = 2
MOST_ENTRIES = 3
LEAST_TREEBANK_COUNT = 4

ReadingCounts = Mapping[tuple[str, str], Counter[str]]

_PARTS = {"adj-pn": "DET", "adj-no": "NOUN", "adj": "ADJ", "adv": "ADV", "aux": "AUX", "cop": "AUX", "conj": "CCONJ"}
_PARTS |= {"int": "INTJ", "num": "NUM", "pn": "PRON", "prt": "ADP", "exp": "X", "unc": "X"}
_USE_PARTS = {Use.COUNTER: {"ctr"}, Use.SUFFIX: {"suf", "n-suf"}, Use.PREFIX: {"pref", "n-pref"}, Use.IN_WORD: set()}
_AFFIXES = set[str]().union(*_USE_PARTS.values())
_ODD = frozenset(["ok", "ik", "arch", "obs", "obsc", "Buddh", "sl", "vulg", "derog"])
_HIRAGANA = regex.compile(r"\p{Hiragana}+")


def _part_of_speech(source: JapaneseEntry, senses: Sequence[str]) -> str:
    first = (source.senses[0].parts or ["n"])[0]
    if source.conjugation and not first.startswith("aux"):
        return "ADJ" if source.conjugation == "adj-i" else "VERB"
    part = _PARTS.get(first) or _PARTS.get(first.split("-")[0], "NOUN")
    return "PROPN" if part == "NOUN" and senses and all(sense.istitle() for sense in senses) else part


def _frequency(key: str, source: JapaneseEntry) -> float:
    """A verb's stems are counted apart from it. The bare stem is left out, being mostly another word."""
    frequencies = word_frequencies("ja")
    forms = [stem for stem in stems(key, source.conjugation) if len(stem) > 1]
    own = frequencies.get(key, 0)
    return own + min(sum(frequencies.get(form, 0) for form in forms), 10 * own + LEAST_FREQUENCY)


def _likelihood(key: str, source: JapaneseEntry, support: float, counts: ReadingCounts) -> float:
    """A log score for this entry being meant when the word stands alone."""
    first = source.senses[0]
    score = 2.0 * source.common - 2 * bool(_ODD & set(first.notes)) - 3 * (set(first.parts) <= _AFFIXES)
    score += 0.5 * math.log1p(support) + 0.3 * math.log(len(source.senses))
    if key != source.word:
        return score + (2 if "uk" in first.notes else -1) + 0.3 * math.log10(_frequency(source.word, source) + 1e-7) + 2
    if key != source.reading and len(source.reading) > 2:  # how common the reading is when spelled in kana
        score += 0.3 * math.log1p(word_frequencies("ja").get(source.reading, 0) / 1e-6)
    uses = [counts.get((key, use), Counter())[hiragana(source.reading)] for use in (ALONE, Use.SUFFIX, Use.PREFIX)]
    return (
        score + 1.5 * (key == source.reading) + math.log1p(uses[0]) + 0.5 * math.log1p(sum(uses[1:])) * (len(key) > 1)
    )


def _mark_uses(key: str, entries: list[Entry], sources: list[JapaneseEntry], counts: ReadingCounts) -> None:
    """Say which entry is meant in compounds, and add one where the reading there is not listed."""
    for use, parts in _USE_PARTS.items():
        votes = Counter(counts.get((key, use), ()))
        for source in sources:
            votes[source.reading] += (2 + 8 * source.common) * bool(parts & set(source.parts)) + source.common
        reading, count = votes.most_common(1)[0]
        if count > 1 and (reading != hiragana(entries[0].reading) or len(key) == 1):
            if all(entry.reading != reading for entry in entries):
                entries.append(entries[0]._replace(reading=reading, uses=""))
            number = [entry.reading for entry in entries].index(reading)
            entries[number] = entries[number]._replace(uses=entries[number].uses + use)


def _entries(key: str, sources: list[JapaneseEntry], translations: Translations, counts: ReadingCounts) -> list[Entry]:
    scored = []
    for source in sources:
        forms = [key, *(stem for stem in stems(key, source.conjugation) if len(stem) > 1)]
        senses, support = translations.choose(forms, [sense.equivalents for sense in source.senses])
        frequency = _frequency(key, source)
        entry = Entry(
            key, source.reading, _part_of_speech(source, senses), senses[: 1 if frequency < ONE_SENSE_BELOW else None]
        )
        if source.conjugation:
            level = max(1, round(8 + math.log10(frequency + 1e-9)) + source.common)
            entry = entry._replace(conjugation=source.conjugation, frequency=level)
            entry = entry._replace(uses=Use.TRANSITIVE * ("vt" in source.senses[0].parts))
        scored.append((_likelihood(key, source, support, counts), entry))
    entries = [entry for _, entry in sorted(scored, key=lambda pair: -pair[0])]
    if not _HIRAGANA.search(key):
        _mark_uses(key, entries, sources, counts)
    usual = {source.reading for source in sources if source.common} if len(key) > 1 else {e.reading for e in entries}
    others = [entry for entry in entries[1:] if entry.reading in usual or entry.senses[:1] != entries[0].senses[:1]]
    return [e for e in entries if e is entries[0] or e in others[: MOST_ENTRIES - 1] or e.uses.strip(Use.TRANSITIVE)]


def _follow_treebank(entries: dict[str, list[Entry]], treebank: Sequence[Sentence]) -> None:
    """Short words in kana are many words at once. Put first the one that the treebank mostly finds."""
    analyses: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for word in (word for sentence in treebank for word in sentence.words if _HIRAGANA.fullmatch(word.form)):
        analyses[word.form][word.lemma, word.upos] += 1
    listed = dict(entries)
    for form, counts in analyses.items():
        (lemma, upos), count = counts.most_common(1)[0]
        if count >= LEAST_TREEBANK_COUNT and form not in grammar.JAPANESE and (candidates := listed.get(lemma)):
            alike = FUNCTION_WORDS if upos in FUNCTION_WORDS and not lemma.endswith("る") else {upos}
            best = grammar.JAPANESE.get(lemma) or next((e for e in candidates if e.upos in alike), candidates[0])
            first = best._replace(
                reading=form,
                upos=best.upos if lemma in grammar.JAPANESE else upos,
                conjugation=best.conjugation * (form == lemma),
            )
            entries[form] = [first, *(entry for entry in listed.get(form, []) if entry != best)]


def _compounds(treebank: Sequence[Sentence]) -> set[str]:
    """The treebank's words, and its pairs of neighbouring words."""
    rows = [[word.form for word in sentence.words] for sentence in treebank]
    return {text for row in rows for text in (*row, *map(str.__add__, row, row[1:]))}


def japanese_entries(treebank: Sequence[Sentence], translations: Translations) -> dict[str, list[Entry]]:
    by_key: defaultdict[str, list[JapaneseEntry]] = defaultdict(list)
    for source in read_edict():
        by_key[dictionary_key(source.word, "ja")].append(source)
        if source.reading != source.word and (source.common or "uk" in source.senses[0].notes):
            by_key[source.reading].append(source)
    stem_readings = {
        stem: reading
        for source in read_edict()
        if source.common
        for stem, reading in zip(
            stems(source.word, source.conjugation), stems(source.reading, source.conjugation), strict=False
        )
        if len(stem) > 1 and _HIRAGANA.match(stem[-1])
    }
    counts, seen = count_readings(read_edict()), _compounds(treebank) | translations.sentences.keys()

    def is_wanted(key: str, source: JapaneseEntry) -> bool:
        if key in stem_readings and not source.common and (source.conjugation or source.reading != stem_readings[key]):
            return False  # 若く is a form of 若い far more often than a verb
        if key != source.word and "uk" not in source.senses[0].notes:
            return _frequency(key, source) >= ONE_SENSE_BELOW
        is_plain = len(key) <= SHORT_WORD and not (_ODD | {"oK", "iK", "io"}) & set(source.senses[0].notes)
        return source.common or len(key) == 1 or is_plain or key in seen or _frequency(key, source) >= LEAST_FREQUENCY

    entries = {
        key: _entries(key, sources, translations, counts)
        for key, sources in by_key.items()
        if has_cjk(key) and any(is_wanted(key, source) for source in sources)
    }
    for word, first in grammar.JAPANESE.items():
        entries[word] = [first, *entries.get(word, [])[:1]]
    _follow_treebank(entries, treebank)
    # A kanji that is no word by itself still has a reading, from which unknown words' are guessed.
    for (kanji, use), readings in counts.items():
        if use == Use.IN_WORD and kanji not in entries:
            entries[kanji] = [Entry(kanji, readings.most_common(1)[0][0], "X", ())]
    return entries | name_entries(entries)
