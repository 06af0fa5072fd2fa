"""Rewrites treebank sentences in the manner of documentation, which the treebanks lack."""

import random
from collections.abc import Iterator

from lexling.text.words import PLACEHOLDER
from training.syntax.treebank import Sentence, Word

_FULL_STOP = Word(".", ".", "PUNCT", ".", 0, "punct")


def _phrase(words: list[Word], head: int) -> list[Word]:
    """The head and all that depends on it and follows it."""
    inside, end = {head}, head + 1
    for _ in range(8):
        inside |= {number for number, word in enumerate(words) if word.head in inside and number > head}
    while end in inside:
        end += 1
    return words[head:end]


def _sentence(words: list[Word]) -> Sentence:
    words = [words[0]._replace(form=words[0].form[0].upper() + words[0].form[1:]), *words[1:]]
    text = ""
    for word in words:
        attached = word.xpos in (".", ",", "POS", "-RRB-", "HYPH") or word.form.startswith(("'", "n't", "’", "n’t"))
        text += word.form if attached or text.endswith(("(", "-")) or not text else " " + word.form
    return Sentence("", text, words)


def _clauses(sentence: Sentence, chance: random.Random) -> Iterator[Sentence]:
    """Instructions ("Open the file."), summaries ("Returns the value.") and headings ("Opening files")."""
    shares = {"VB": 0.25, "VBZ": 0.5, "VBG": 0.1}
    for number, word in enumerate(sentence.words):
        if (
            word.upos == "VERB"
            and word.lemma not in ("be", "have", "say")
            and chance.random() < shares.get(word.xpos, 0)
        ):
            phrase = _phrase(sentence.words, number)
            if 2 < len(phrase) < 16 and any(w.head == number and w.relation == "obj" for w in phrase):
                yield _sentence(phrase + [_FULL_STOP] * (phrase[-1].upos != "PUNCT" and chance.random() < 0.6))


def _code(form: str, chance: random.Random) -> str:
    first, second = form.lower(), chance.choice(("name", "size", "value", "config", "path", "cache", "type"))
    return chance.choices((PLACEHOLDER, f"{first}.{second}", first + second.title()), (6, 1, 1))[0]


def _with_code(sentence: Sentence, chance: random.Random) -> Sentence | None:
    """The sentence with inline code in the place of its one-word names, or of some nouns that modify a noun."""
    words, heads = list(sentence.words), {word.head for word in sentence.words if word.relation in ("flat", "compound")}
    for number, word in enumerate(words):
        is_name = word.upos == "PROPN" and word.relation not in ("flat", "compound") and number not in heads
        if is_name or (word.xpos == "NN" and chance.random() < (0.5 if word.relation == "compound" else 0.1)):
            words[number] = word._replace(form=_code(word.form, chance), upos="NOUN", xpos="NN")
    return _sentence(words) if words != sentence.words else None


def documentation_variants(sentences: list[Sentence]) -> list[Sentence]:
    """Only forms and tags are right in the result; heads are not."""
    chance = random.Random(0)
    clauses = [clause for sentence in sentences for clause in _clauses(sentence, chance)]
    coded = (_with_code(sentence, chance) for sentence in chance.sample(sentences, len(sentences) // 16))
    return clauses + [sentence for sentence in coded if sentence]
