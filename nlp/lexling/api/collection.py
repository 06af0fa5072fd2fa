"""Tone, key phrases and the tools for a whole folder, from Python."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from lexling.api.arguments import at_least_one, word_list
from lexling.errors import LexlingError
from lexling.project.places import absolute, shown
from lexling.project.projects import Projects
from lexling.topics.duplicates import LEAST_OVERLAP, LOWEST_OVERLAP, Duplicates, duplicates, duplicates_of
from lexling.topics.files import open_index, source_of
from lexling.topics.related import Related, related_to
from lexling.topics.search import Hit, search

if TYPE_CHECKING:
    from lexling.sentiment.tone import Tone
    from lexling.topics.bayes import Verdict
    from lexling.topics.digest import Digest, Wanted
    from lexling.topics.themes import Topics

_Path = str | os.PathLike[str]


def tone(text: str, format: str = "text") -> "Tone | None":
    """What the tone lens would say: positive, negative, neutral or mixed; None for text that is not English."""
    from lexling.topics.digest import Wanted

    return _digest(text, format, Wanted(topic=False, related=False)).tone


def key_phrases(text: str, format: str = "text", count: int = 10, *, words: Iterable[str] = ()) -> list[str]:
    """The phrases that best say what a text is about, best first, no two with a word in common."""
    from lexling.topics.digest import Wanted

    wanted = Wanted(tone=False, related=False, whole_words=frozenset(word_list(words)))
    return [phrase.text for phrase in _digest(text, format, wanted, at_least_one("count", count)).phrases]


def _digest(text: str, format: str, wanted: "Wanted", count: int = 0) -> "Digest":
    from lexling.markup.reader import read_prose
    from lexling.text.outline import Outline
    from lexling.topics.digest import Digester

    outline = Outline(read_prose(text, format))
    return Digester(wanted).digest(outline.texts(outline.sections[0]) if outline.sections else [], None, None, count)


def _existing(path: _Path) -> Path:
    if not os.path.lexists(found := absolute(path)):
        raise LexlingError(f"{shown(found)}: No such file or directory")
    return found


class Collection:
    """The documents in some files and folders, as they are now. Paths in results are absolute.

    `settings` has the keys of `lexling.toml`. Files that cannot be read are left out, and named in `problems`.
    """

    def __init__(self, *paths: _Path, settings: Mapping[str, object] | None = None, cache: bool = True) -> None:
        self._roots = [_existing(path) for path in paths or ["."]]
        self._projects = Projects(overrides=settings, home=absolute("."))
        self.problems: list[str] = []
        for root in self._roots:
            self.problems += self._projects.of_folder(root).problems
        self._index = open_index(dict.fromkeys(self._roots, self._projects), self._note, use_cache=cache)

    def _note(self, error: LexlingError) -> None:
        self.problems.append(str(error))

    @property
    def paths(self) -> list[str]:
        return sorted(self._index.paths)

    def search(self, query: str, limit: int = 20) -> list[Hit]:
        """The best passages, best first."""
        return search(self._index, query, at_least_one("limit", limit))

    def similar(self, path: _Path, limit: int = 10) -> list[Related]:
        """The documents nearest to a file, which need not be one of them."""
        own, _, passages = source_of(absolute(path), self._projects).read()
        return related_to(self._index, own, passages, at_least_one("limit", limit))

    def duplicates(self, path: _Path | None = None, overlap: float = LEAST_OVERLAP) -> list[Duplicates]:
        """Groups of near-duplicate passages: all of them, or those that a file has a part in."""
        if not LOWEST_OVERLAP <= overlap <= 1:
            raise LexlingError(f"the overlap must be from {LOWEST_OVERLAP} to 1, not {overlap}")
        if path is None:
            return duplicates(self._index, overlap)
        own, _, passages = source_of(absolute(path), self._projects).read()
        return duplicates_of(self._index, own, passages, overlap)

    def topics(self, count: int | None = None) -> "Topics":
        from lexling.topics.themes import find_topics

        return find_topics(self._index, count)

    def classify(self, examples: _Path, alone: bool = False) -> "list[Verdict]":
        """Label each document like those in the folders of `examples`."""
        from lexling.topics.bayes import classify, labels_by_folder

        known = open_index({_existing(examples): self._projects}, self._note, use_cache=False)
        return classify(known, labels_by_folder(known, absolute(examples)), self._index, alone)

    def report(self, title: str | None = None) -> str:
        """A self-contained HTML page."""
        from lexling.topics.report.making import make_report

        return make_report(self._index, self._projects, title or self._roots[0].name, self._note)
