"""More sentences with foreign names: news is full of them, and a small treebank has too few."""

import random
from collections.abc import Sequence
from dataclasses import replace

from lexling.cjk.characters import Characters, Type
from lexling.models.hashing import code_points
from training.cjk.sources import read_cedict, read_jieba
from training.cjk.treebank import Sentence


def _is_foreign(word: str, characters: Characters) -> bool:
    phonetic = characters.types(code_points(word)) == Type.HAN_PHONETIC
    return len(word) > 2 and phonetic.mean() > 0.6


def with_other_names(sentences: Sequence[Sentence], characters: Characters) -> list[Sentence]:
    """A copy of each sentence that has a foreign name, with another name from the dictionaries in its place."""
    # What the treebank cuts off the end of a name: 州, 人, 语 and the like.
    suffixes = {word.form for sentence in sentences for word in sentence.words if word.upos == "PART"}
    suffixes = {s for s in suffixes if len(s) == 1 and characters.types(code_points(s))[0] != Type.HAN_PHONETIC}
    listed = [e.simplified for e in read_cedict() if e.is_name and "".join(e.syllables[1:]).islower()]
    listed += [word for word, (_, part) in read_jieba().items() if part in ("nr", "nrt", "ns")]
    names = [
        w
        for w in dict.fromkeys(listed)
        if len(w) < 7 and w.isalpha() and w[-1] not in suffixes and _is_foreign(w, characters)
    ]
    chance, copies = random.Random(0), []
    for sentence in sentences:
        words = [
            word._replace(form=chance.choice(names))
            if word.upos == "PROPN" and _is_foreign(word.form, characters)
            else word
            for word in sentence.words
        ]
        if words != sentence.words and " " not in sentence.text:
            copies.append(replace(sentence, text="".join(word.form for word in words), words=words))
    return copies
