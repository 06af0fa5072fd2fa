"""Print how often the readings of Japanese words with kanji are right."""

from collections.abc import Iterator, Sequence

import regex

from lexling.cjk.glosses import gloss_words
from training.cjk.japanese_readings import hiragana
from training.cjk.treebank import Sentence, read_treebank
from training.sources import training_parser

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


def right_readings(sentences: Sequence[Sentence], parts: Sequence[str]) -> Iterator[bool]:
    """For each of the treebank's words with a kanji and one of these tags: whether our reading is right."""
    for sentence in sentences:
        glosses = gloss_words([word.form for word in sentence.words], "ja")
        for word, gloss in zip(sentence.words, glosses, strict=True):
            if word.upos in parts and word.reading and _KANJI.search(word.form):
                yield pronunciation(word.reading) == pronunciation(gloss.reading)


def main() -> None:
    parser = training_parser(__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    args = parser.parse_args()
    sentences = read_treebank(args.data, "ja", args.split)
    for parts in (["NOUN"], ["PROPN"], ["NOUN", "PROPN"], ["VERB", "ADJ"]):
        right = list(right_readings(sentences, parts))
        print(f"{' and '.join(parts)}: {sum(right) / len(right):.1%} of {len(right)}")


if __name__ == "__main__":
    main()
