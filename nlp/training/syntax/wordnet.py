"""Reads what WordNet says about words: classes, irregular forms, and broad kinds of nouns and names."""

from collections import defaultdict
from pathlib import Path

from training.sources import read_wordnet

CLASSES = ("noun", "verb", "adj", "adv")
SORT_OF_PERSON = 18  # a lexicographer file
_REGULAR_ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh oes:o men:man ies:y",
    "verb": "s: ies:y es: ed:e ed: ied:y ing:e ing:",
    "adj": "er:e est:e er: est:",
    "adv": "",
}


class WordNet:
    def __init__(self, folder: Path) -> None:
        # By class and word: how many of its senses were seen in running text.
        self.senses: dict[str, dict[str, int]] = {}
        self.irregular = {name: {row[0]: row[1:] for row in read_wordnet(folder / f"{name}.exc")} for name in CLASSES}
        self.noun_kinds: dict[str, int] = {}  # the lexicographer file of a common noun's first sense
        self.name_kinds: dict[str, list[int]] = defaultdict(list)  # and of each sense of a name, as it is written
        synsets = {row[0]: row for row in read_wordnet(folder / "data.noun")}
        for name in CLASSES:
            rows = read_wordnet(folder / f"index.{name}")
            self.senses[name] = {row[0]: int(row[-int(row[2]) - 1]) for row in rows}
            for row in rows if name == "noun" else ():
                for offset in row[-int(row[2]) :]:
                    self._add_sense(row[0], synsets[offset])

    def _add_sense(self, word: str, synset: list[str]) -> None:
        written = next(form for form in synset[4 : 4 + 2 * int(synset[3], 16) : 2] if form.lower() == word)
        if written == word:
            self.noun_kinds.setdefault(word, int(synset[1]))
        else:  # a hundred more for a single thing (Paris) than for a sort of thing (Parisian)
            self.name_kinds[written.replace("_", " ")].append(int(synset[1]) + 100 * ("@i" in synset))

    def bases(self, word: str, word_class: str) -> list[str]:
        """The words of that class of which this one could be an inflected form."""
        endings = (pair.split(":") for pair in _REGULAR_ENDINGS[word_class].split())
        stems = [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]
        return self.irregular[word_class].get(word) or [stem for stem in stems if stem in self.senses[word_class]]
