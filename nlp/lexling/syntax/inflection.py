"""From a word to its lemma and back: spelling rules, and a table of the words that break them."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

from lexling.arrays import Hashes
from lexling.models.hashing import hash_words
from lexling.models.store import Model, load_model
from lexling.models.words import StringList, Vocabulary
from lexling.text.words import fold, normalize

INFLECTED_TAGS = ("NNS", "VBZ", "VBD", "VBN", "VBG", "JJR", "JJS", "RBR", "RBS")
_CLITIC_TAGS = ("VBP", "MD", "RB")
_PLURAL = ((r"(?<=.[^aeiou])ies$", "y"), (r"(?<=ss|sh|ch|zz|.x)es$", ""), (r"(?<=[^s])(?<!..[^aeon]u)'?s$", ""))
_SILENT_E = r"[^aeo][aiou][kdzb]|[^aeo]at|[^aeo][iu]r|[^ae][ai]n|[cvu]|[^s]s|[^n]g|[^aeiolrw]l|[^aeo][iu]l|[^aeo][ou]t"
_STEM = ((r"([bdgmnprt])\1(?:ed|ing)$", r"\1"), (r"(?<=..)ied$", "y"), (rf"({_SILENT_E})(?:ed|ing)$", r"\1e"))
_PARTICIPLE = (*_STEM, (r"(?<=..)(?:ed|ing)$", ""))
_STRIPPING = {
    tag: [(re.compile(ending), replacement) for ending, replacement in rules]
    for tags, rules in (("NNS NNPS VBZ", _PLURAL), ("VBD VBN VBG", _PARTICIPLE), ("CD", [(r",(?=\d{3})", "")]))
    for tag in tags.split()
}


def regular_lemma(word: str, xpos: str) -> str:
    for ending, replacement in _STRIPPING.get(xpos, ()):
        if ending.search(word):
            return ending.sub(replacement, word)
    return word


def regular_form(lemma: str, xpos: str) -> str | None:
    stem = lemma[:-1] + "ie" if re.search(r"[^aeiou]y$", lemma) else lemma
    if xpos in ("NNS", "NNPS", "VBZ"):
        return stem + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if xpos in ("VBD", "VBN"):
        return stem.removesuffix("e") + "ed"
    if xpos == "VBG":
        return (lemma[:-1] if re.search(r"[^eoy]e$", lemma) else lemma) + "ing"
    return None if xpos in INFLECTED_TAGS else lemma


class Exceptions:
    """Answers by `word tag`."""

    def __init__(self, model: Model) -> None:
        self._questions, self._answers = Vocabulary(model.part("questions")), StringList(model.part("answers"))

    def get(self, words: list[str], tags: list[str]) -> list[str | None]:
        numbers = self._questions.ids([f"{word} {tag}" for word, tag in zip(words, tags, strict=True)])
        return [self._answers[number] if number >= 0 else None for number in numbers.tolist()]

    @cached_property
    def _answer_hashes(self) -> Hashes:
        return hash_words(self._answers.tolist())

    def words_with(self, answer: str) -> set[str]:
        numbers = (self._answer_hashes == hash_words([answer])).nonzero()[0]
        return {question.rpartition(" ")[0] for question in self._questions.take(numbers)}


@cache
def _exceptions(name: str) -> Exceptions:
    return Exceptions(load_model("syntax/inflection").part(name))


def lemmatize_all(forms: list[str], tags: list[str]) -> list[str]:
    """The lemma of each form, given its Penn tag. Names and acronyms keep their capitals."""
    words, lemmas = list(map(fold, forms)), []
    for form, word, xpos, known in zip(forms, words, tags, _exceptions("lemmas").get(words, tags), strict=True):
        lemma, written = known or regular_lemma(word, xpos), normalize(form)
        keeps_case = xpos in ("NNP", "NNPS", "ADD") or (xpos in ("NN", "NNS") and not written[1:].islower())
        lemmas.append(written[: len(lemma)] if keeps_case and word.startswith(lemma) else lemma)
    return lemmas


def lemma_candidates(form: str) -> set[str]:
    """Every folded lemma that the form could have, whatever its tag."""
    tags = [*INFLECTED_TAGS, *_CLITIC_TAGS]
    return {fold(form), *map(fold, lemmatize_all([form] * len(tags), tags))}


def inflect_all(lemmas: list[str], tags: list[str]) -> list[str | None]:
    """The form of each lower-case lemma for its Penn tag; None where it takes two words ("more careful")."""
    known = _exceptions("forms").get(lemmas, tags)
    return [form or regular_form(lemma, xpos) for form, lemma, xpos in zip(known, lemmas, tags, strict=True)]


def forms_of(lemma: str, tags: Sequence[str]) -> set[str]:
    """The lemma, its forms for these tags, and the irregular forms that lead back to it."""
    forms = [form or lemma for form in inflect_all([lemma] * len(tags), list(tags))]
    true = (form for form, back in zip(forms, lemmatize_all(forms, list(tags)), strict=True) if back == lemma)
    return {lemma, *true, *(form for form in _exceptions("lemmas").words_with(lemma) if form.isalpha() and form[1:])}
