"""Keeps out of the offers whatever the checker would flag."""

from collections.abc import Sequence

from lexling.markup.reader import read_prose
from lexling.spelling.checker import Checker
from lexling.spelling.findings import SpellingOptions
from lexling.spelling.lexicon import english_lexicon

MOST_VERDICTS = 5000


class Vetting:
    """Tells the writer's terms from the writer's typos, by asking the checker about each in a bland sentence."""

    def __init__(self, options: SpellingOptions) -> None:
        self.options = options
        self._checker = Checker(options)
        self._verdicts: dict[str, bool] = {}

    def passes(self, words: Sequence[str], used: Sequence[bool], opens_sentence: bool) -> list[bool]:
        """A word that the lexicon lacks passes only if the writer has `used` it and it is not taken for a mistake."""
        passes: list[bool] = english_lexicon().accepts(words, self.options).tolist()
        frame = "{} is one of them." if opens_sentence else "This is about {} and more."
        doubts = {n: frame.format(word) for n, word in enumerate(words) if used[n] and not passes[n]}
        if len(self._verdicts) > MOST_VERDICTS:
            self._verdicts.clear()
        if new := [sentence for sentence in doubts.values() if sentence not in self._verdicts]:
            findings = self._checker.check_many([read_prose(sentence, "text") for sentence in new])
            for sentence, found in zip(new, findings, strict=True):
                self._verdicts[sentence] = not any(finding.rule in ("misspelling", "dialect") for finding in found)
        for number, sentence in doubts.items():
            passes[number] = self._verdicts[sentence]
        return passes
