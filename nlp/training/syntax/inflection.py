"""Lists the words whose lemma or inflected form the spelling rules get wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from lexling.arrays import Array
from lexling.models.store import nest
from lexling.models.words import build_strings, build_vocabulary
from lexling.syntax.inflection import regular_form, regular_lemma
from lexling.text.words import fold
from training.syntax.contexts import KeyedCorpus
from training.syntax.treebank import Sentence
from training.syntax.wordnet import WordNet

Table = dict[tuple[str, str], str]
_TAGS = {"noun": ("NNS",), "verb": ("VBZ", "VBD", "VBN", "VBG"), "adj": ("JJR", "JJS"), "adv": ("RBR", "RBS")}
# Words after which one form of a verb is likely, and the others are not.
_CUES = {"VBD": ("he", "she"), "VBN": ("has", "been", "be", "had")}
_UNINFLECTED = ("NN", "NNP", "JJ", "UH", "CD", ",", ":", ".", "NFP", "HYPH")
_SUPPLETIVE = {
    ("be", "VBZ"): "is",
    ("be", "VBD"): "was",
    ("be", "VBP"): "are",
    ("be", "VBG"): "being",
    ("person", "NNS"): "people",
    ("bad", "JJS"): "worst",
    ("bad", "JJR"): "worse",
}


def _fits(form: str, xpos: str) -> bool:
    if xpos in ("VBD", "VBN"):
        return not form.endswith(("ing", "s")) or form == "was"
    return form.endswith({"VBZ": "s", "VBG": "ing", "JJR": "r", "RBR": "r", "JJS": "st", "RBS": "st"}.get(xpos, ""))


class Inflections:
    def __init__(self, text: KeyedCorpus, wordnet: WordNet) -> None:
        def counted(ids: Array) -> Counter[str]:
            return Counter(dict(zip(text.keys, np.bincount(ids, minlength=len(text.keys)).tolist(), strict=False)))

        self._counts, self._wordnet = counted(text.ids), wordnet
        self._cued = {
            xpos: counted(text.ids[1:][np.isin(text.ids[:-1], list(map(text.keys.index, cues)))])
            for xpos, cues in _CUES.items()
        }

    def analyses(self) -> Iterable[tuple[str, str, list[str]]]:
        """Each attested form, a tag that it could have, and the lemmas that it would then have, likeliest first."""
        for name, tags in _TAGS.items():
            senses = self._wordnet.senses[name]
            for form in filter(str.isalpha, dict.fromkeys([*self._counts, *self._wordnet.irregular[name]])):
                bases = self._wordnet.bases(form, name)
                if name != "noun" or form not in self._wordnet.irregular[name]:
                    bases = sorted(bases, key=lambda base: (-senses.get(base, 0), -self._counts[base]))
                yield from ((form, xpos, bases) for xpos in tags if bases and _fits(form, xpos))

    def lemmas(self) -> Table:
        lemmas = {(form, xpos): bases[0] for form, xpos, bases in self.analyses()}
        for form in filter(str.isalpha, self._counts):  # verbs that WordNet lacks
            for xpos in ("VBG",) if form.endswith("ing") else ("VBD", "VBN") if form.endswith("ed") else ():
                stem = form.removesuffix("ing" if xpos == "VBG" else "ed")
                best = max((regular_lemma(form, xpos), stem, stem + "e"), key=self._counts.__getitem__)
                lemmas.setdefault((form, xpos), best if len(stem) > 3 else regular_lemma(form, xpos))
        return lemmas

    def forms(self) -> Table:
        candidates = defaultdict(list)
        for form, xpos, bases in self.analyses():
            for base in bases:
                candidates[base, xpos].append(form)
        for verb in self._wordnet.senses["verb"]:  # "put", "spread"; "has come"
            for xpos in _CUES if verb.endswith(("t", "d")) else ("VBN",) if verb.endswith(("come", "run")) else ():
                if self._cued["VBD"][verb] >= 1 and self._counts[verb + "ed"] * 20 < self._counts[verb]:
                    candidates[verb, xpos].append(verb)
        best = {
            (lemma, xpos): max(forms, key=lambda form: (self._cued.get(xpos, self._counts)[form], self._counts[form]))
            for (lemma, xpos), forms in candidates.items()
        }
        return {key: form for key, form in best.items() if self._counts[form]} | _SUPPLETIVE


def _treebank_lemmas(sentences: list[Sentence]) -> Table:
    """The usual lemma of each inflected form and function word, without the typos that the treebanks correct."""
    uses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word in (word for sentence in sentences for word in sentence.words if word.lemma != "_"):
        if word.xpos not in _UNINFLECTED:
            uses[fold(word.form), word.xpos][word.lemma if word.lemma == "I" else word.lemma.lower()] += 1
    usual = {key: lemmas.most_common(1)[0] for key, lemmas in uses.items()}
    return {key: lemma for key, (lemma, count) in usual.items() if count > 2 or key[0] == lemma + "s"}


def _arrays(table: Table) -> dict[str, Array]:
    questions = build_vocabulary([f"{word} {xpos}" for word, xpos in table])
    return nest("questions", questions) | nest("answers", build_strings(list(table.values())))


def build_inflection(text: KeyedCorpus, wordnet: WordNet, sentences: list[Sentence]) -> dict[str, Array]:
    inflections = Inflections(text, wordnet)
    lemmas, forms = inflections.lemmas(), inflections.forms()
    lemmas |= {(form, xpos): lemma for (lemma, xpos), form in forms.items() if form == lemma}
    lemmas |= _treebank_lemmas(sentences)
    odd_lemmas = {key: lemma for key, lemma in lemmas.items() if lemma != regular_lemma(*key)}
    odd_forms = {key: form for key, form in forms.items() if form != regular_form(*key)}
    return nest("lemmas", _arrays(odd_lemmas)) | nest("forms", _arrays(odd_forms))
