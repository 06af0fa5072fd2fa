"""Build the error model: edit costs, confusions between real words, and the corrections of well-known misspellings."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import compress
from pathlib import Path

from lexling.arrays import Array
from lexling.models.store import nest
from lexling.models.words import build_hashed_numbers
from lexling.spelling.edits import ErrorModel
from lexling.spelling.lexicon import Lexicon, english_lexicon
from lexling.spelling.models import AMBIGUOUS
from lexling.spelling.neighbours import Neighbours
from lexling.text.words import fold
from training.spelling.confusions import build_confusions
from training.spelling.edits import train_edit_costs
from training.spelling.relations import RUN_TOGETHER
from training.spelling.typos import read_typos
from training.spelling.wordlists import read_irregular_forms, read_misspellings

# Typos from documentation count most; the others are learners' errors, or lists that say nothing of frequency.
SET_WEIGHTS = {"typos-train": 1.0, "wikipedia": 0.4, "toefl-spell": 0.15}
LISTED_WEIGHT = 0.04


def known_corrections(packages: Path) -> dict[str, list[str]]:
    """Listed misspellings, irregular verbs given a regular ending ("throwed"), and phrases run together."""
    regularised: dict[str, list[str]] = {}
    for form, lemma in read_irregular_forms(packages, "verb"):
        if len(lemma) > 2 and not form.endswith(("s", "ing", "n", "ne")):
            regularised.setdefault(lemma.removesuffix("e") + "ed", [form])
    return regularised | read_misspellings(packages) | {wrong: [phrase] for wrong, phrase in RUN_TOGETHER.items()}


def _entries_by_misspelling(corrections: Mapping[str, list[str]], lexicon: Lexicon) -> dict[str, Array]:
    entries = lexicon.words.ids([rights[0] for rights in corrections.values()])
    entries[[len(rights) > 1 for rights in corrections.values()]] = AMBIGUOUS
    return build_hashed_numbers(list(compress(corrections, entries != -1)), entries[entries != -1])


def known_tables(corrections: Mapping[str, list[str]], lexicon: Lexicon) -> dict[str, Array]:
    halves = {
        wrong: [right.split()[0]]
        for wrong, rights in corrections.items()
        for right in rights
        if right.replace(" ", "", 1) == wrong
    }
    whole = _entries_by_misspelling(corrections, lexicon)
    return nest("known_corrections", whole) | nest("known_splits", _entries_by_misspelling(halves, lexicon))


def build_errors(data: Path, packages: Path) -> dict[str, Array]:
    lexicon, corrections = english_lexicon(), known_corrections(packages)
    pairs = defaultdict[tuple[str, str], float](float)
    for name, weight in SET_WEIGHTS.items():
        for typo in read_typos(data, name):
            if typo.kind == "nonword":
                pairs[fold(typo.right), fold(typo.wrong)] += weight
    for wrong, (right, *others) in corrections.items():
        pairs[right, wrong] += LISTED_WEIGHT * (not others)
    costs = train_edit_costs(pairs)
    confusions = build_confusions(
        packages, read_typos(data, "typos-train"), lexicon, Neighbours(lexicon), ErrorModel(costs)
    )
    return {"edit_costs": costs} | nest("confusions", confusions) | known_tables(corrections, lexicon)
