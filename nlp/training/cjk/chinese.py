"""The Chinese dictionary's entries, from CC-CEDICT."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from lexling.cjk.dictionary import Entry, Use, dictionary_key
from lexling.text.tokens import has_cjk
from training.cjk import grammar
from training.cjk.equivalents import Translations
from training.cjk.sources import ChineseEntry, read_cedict, read_jieba, word_frequencies
from training.cjk.treebank import Sentence

LEAST_FREQUENCY = 5e-9  # rarer words of several characters are left out
ONE_SENSE_BELOW = 5e-8

_TONE_MARKS = {"1": "\u0304", "2": "\u0301", "3": "\u030c", "4": "\u0300"}
_TONE_BEARER = re.compile("[ae]|o(?=u)|[iouü](?![aeiouü])|^[mn](?=g?$)", re.IGNORECASE)
_SAME_AS = re.compile(r"(?:variant of|see|same as|abbr\. for) (?:[^|\[ ]+\|)?([^\[, ]+)")
_JIEBA_PARTS = {"v": "VERB", "a": "ADJ", "b": "ADJ", "z": "ADJ", "d": "ADV", "m": "NUM", "r": "PRON", "p": "ADP"}
_JIEBA_PARTS |= {"c": "CCONJ", "u": "PART", "y": "PART", "e": "INTJ", "o": "INTJ", "i": "X"}


def marked_syllable(numbered: str) -> str:
    """`lu:4` as `lǜ`."""
    syllable, mark = numbered.rstrip("12345").replace("u:", "ü"), _TONE_MARKS.get(numbered[-1], "")
    return unicodedata.normalize("NFC", _TONE_BEARER.sub(lambda vowel: vowel[0] + mark, syllable, count=1))


def _syllable_counts() -> Counter[tuple[str, str]]:
    """In how many longer words each traditional character has each reading."""
    words = (entry for entry in read_cedict() if len(entry.traditional) == len(entry.syllables) > 1)
    return Counter((c, s.lower()) for entry in words for c, s in zip(entry.traditional, entry.syllables, strict=True))


def _part_of_speech(entry: ChineseEntry, senses: Sequence[str], usual: str) -> str:
    """`usual` is the treebank's commonest tag for the word, which is taken to be its first entry's."""
    if entry.is_name:
        return "PROPN"
    is_verb = bool(senses) and senses[0].startswith("to ")
    if usual and usual not in ("PROPN", "PUNCT", "SYM", "X") and (usual != "PART" or entry.syllables[-1].endswith("5")):
        return usual
    listed = _JIEBA_PARTS.get(read_jieba().get(entry.simplified, (0, "n"))[1][0], "NOUN")
    return "VERB" if is_verb else "NOUN" if listed == "VERB" else listed


def _with_borrowed_senses(entry: ChineseEntry, by_word: dict[str, list[ChineseEntry]]) -> ChineseEntry:
    """An entry that only points to another takes that one's senses."""
    if len(entry.senses) == 1 and len(entry.simplified) > 1 and (pointer := _SAME_AS.search(entry.senses[0])):
        others = by_word.get(dictionary_key(pointer[1], "zh"), [])
        return replace(entry, senses=[*entry.senses, *(sense for other in others for sense in other.senses)])
    return entry


def chinese_entries(treebank: Sequence[Sentence], translations: Translations) -> dict[str, list[Entry]]:
    by_word: defaultdict[str, list[ChineseEntry]] = defaultdict(list)
    for entry in read_cedict():
        by_word[dictionary_key(entry.simplified, "zh")].append(entry)
    tags: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word in (word for sentence in treebank for word in sentence.words):
        tags[dictionary_key(word.form, "zh")]["CCONJ" if word.upos == "CONJ" else word.upos] += 1
    frequencies, syllables = word_frequencies("zh"), _syllable_counts()
    entries = {}
    for key, sources in by_word.items():
        written = sources[0].simplified
        frequency = max(frequencies.get(written, 0), read_jieba().get(written, (0, ""))[0] / 4e8)
        if has_cjk(key) and (len(key) == 1 or frequency >= LEAST_FREQUENCY or key in tags):
            usual = tags[key].most_common(1)[0][0] if key in tags else ""
            sources = [_with_borrowed_senses(source, by_word) for source in sources]
            found = _ranked_entries(key, sources, usual, translations, syllables)
            entries[key] = [e._replace(senses=e.senses[:1]) for e in found] if frequency < ONE_SENSE_BELOW else found
    for key, first in grammar.CHINESE.items():
        entries[key] = [first, *(entry for entry in entries[key] if entry.reading != first.reading)]
    return entries


def _ranked_entries(
    key: str, sources: list[ChineseEntry], usual: str, translations: Translations, syllables: Counter[tuple[str, str]]
) -> list[Entry]:
    choices = [translations.choose([key], [sense.split(";") for sense in source.senses]) for source in sources]
    compounds = [syllables[source.traditional, source.syllables[0].lower()] for source in sources]

    def likelihood(number: int) -> tuple[bool, float]:
        source, choice = sources[number], choices[number]
        is_particle = usual in ("PART", "AUX") and source.syllables[-1].endswith("5")
        prior = (compounds[number] + len(source.senses)) ** 0.5 * (0.2 if source.is_name and usual != "PROPN" else 1)
        return is_particle, (choice.support + prior) * bool(choice.senses)

    order = sorted(range(len(sources)), key=likelihood, reverse=True)
    usual_in_compounds = max(order, key=compounds.__getitem__)
    entries: list[Entry] = []
    for number in order:
        source, senses = sources[number], choices[number].senses
        if senses or not entries:
            uses = Use.IN_WORD * (number == usual_in_compounds != order[0])
            uses += Use.COUNTER * (
                len(order) > 1 and any(s.lstrip("(").startswith("classifier") for s in source.senses)
            )
            word = source.traditional if len({other.traditional for other in sources}) > 1 else key
            reading = " ".join(marked_syllable(syllable) for syllable in source.syllables if syllable[-1].isalnum())
            entries.append(
                Entry(word, reading, _part_of_speech(source, senses, "" if entries else usual), senses, "", uses)
            )
    return entries
