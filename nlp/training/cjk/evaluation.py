"""How often readings are right, on treebank files that give them."""

from collections.abc import Iterator, Sequence

import regex

from lexling.cjk.glosses import gloss_words
from training.cjk.japanese_readings import hiragana
from training.cjk.treebank import Sentence

_VOWELS = {
    "あ": "あかがさざただなはばぱまやらわゃ",
    "い": "いきぎしじちにひびぴみり",
    "う": "うくぐすずつぬふぶぷむゆるゅ",
}
_VOWELS |= {"え": "えけげせぜてでねへべぺめれ", "お": "おこごそぞとどのほぼぽもよろょ"}
_KANJI = regex.compile(r"\p{Han}")


def pronunciation(kana: str) -> str:
    """The treebank writes sounds (コーコー), where a dictionary writes spelling (こうこう)."""
    kana = hiragana(kana).replace("づ", "ず").replace("ぢ", "じ")
    for vowel, syllables in _VOWELS.items():
        lengtheners = vowel + {"え": "い", "お": "う"}.get(vowel, "")
        kana = regex.sub(f"(?<=[{syllables}])[{lengtheners}]", "ー", kana)
    return kana


def noun_readings(sentences: Sequence[Sentence], parts: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Each of the treebank's words with a kanji and one of these tags, its right reading and ours."""
    for sentence in sentences:
        glosses = gloss_words([word.form for word in sentence.words], "ja")
        for word, gloss in zip(sentence.words, glosses, strict=True):
            if word.upos in parts and word.reading and _KANJI.search(word.form):
                yield word.form, pronunciation(word.reading), pronunciation(gloss.reading)
