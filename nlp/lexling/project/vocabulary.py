"""A project's own words: which belong in its dictionary, and which entries nothing uses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexling.project.issues import Issue
from lexling.spelling.findings import SpellingOptions
from lexling.spelling.lexicon import english_lexicon
from lexling.text.cache import batches
from lexling.text.tokens import has_cjk, tokenize
from lexling.text.words import fold


class Proposal(NamedTuple):
    word: str  # as it is most often written
    occurrences: int
    files: int
    correction: str | None  # if it is likely a typo


def propose(files: Iterable[Sequence[Issue]], least: int) -> tuple[list[Proposal], list[Proposal]]:
    """The terms that occur at least `least` times, and apart from them the likely typos; commonest first."""
    uses: defaultdict[str, list[tuple[int, str, Issue]]] = defaultdict(list)
    for number, issues in enumerate(files):
        for issue in issues:
            if issue.rule in ("unknown-word", "misspelling") and len(issue.text.split()) == 1:
                word = issue.text.removesuffix("'s").removesuffix("’s")
                uses[fold(word)].append((number, word, issue))
    terms, typos = [], []
    for _, found in sorted(uses.items(), key=lambda item: (-len(item[1]), item[0])):
        word = Counter(word for _, word, _ in found).most_common(1)[0][0]
        warned = [issue for _, _, issue in found if issue.rule == "misspelling"]
        proposal = Proposal(word, len(found), len({number for number, _, _ in found}), None)
        # One doubt is enough: a typo in the dictionary is hidden for good, and a term left out costs one command.
        if warned:
            corrections = Counter(issue.suggestions[0] for issue in warned if issue.suggestions)
            typos.append(proposal._replace(correction=max(corrections, key=corrections.__getitem__, default=None)))
        elif len(found) >= least:
            terms.append(proposal)
    return terms, typos


def propose_cjk(files: Sequence[Sequence[str]], known: frozenset[str], least: int) -> list[Proposal]:
    """Recurring Chinese and Japanese terms. Each file is given as its paragraphs."""
    paragraphs = [paragraph for file in files for paragraph in file if has_cjk(paragraph)]
    if not paragraphs:
        return []
    from lexling.cjk.terms import discover_terms

    texts = ["\n".join(file) for file in files]
    found = discover_terms(paragraphs, known)
    return [Proposal(term, n, sum(term in text for text in texts), None) for term, n in found if n >= least]


def unused_entries(entries: Iterable[str], files: Iterable[Sequence[str]]) -> list[str]:
    """The entries that no paragraph holds, not even as the stem of a longer word."""
    forms: set[str] = set()
    unspaced: list[str] = []
    for paragraphs in files:
        unspaced += filter(has_cjk, paragraphs)
        for batch in batches(paragraphs):
            forms.update(tokenize(batch).forms)
    written = sorted(forms)
    known = english_lexicon().accepts(written, SpellingOptions()) if written else ()
    folded = set(map(fold, written))
    derived = fold("\n".join([form for form, is_known in zip(written, known, strict=True) if not is_known] + unspaced))

    def is_used(word: str) -> bool:
        stem = word[:-1] if len(word) > 4 and word.endswith(("e", "y")) else word
        return word in folded or stem in derived

    return [entry for entry in dict.fromkeys(entries) if not all(map(is_used, fold(entry).split("-")))]
