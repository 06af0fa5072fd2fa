"""Build the error model: edit costs, confusions between real words, and the corrections of well-known misspellings."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from lexling.arrays import Array
from lexling.models.store import nest
from lexling.models.words import build_hashed_numbers
from lexling.spelling.edits import ErrorModel
from lexling.spelling.lexicon import english_lexicon
from lexling.spelling.neighbours import Neighbours
from lexling.text.words import fold
from training.spelling.confusions import build_confusions
from training.spelling.edits import train_edit_costs
from training.spelling.typos import read_typos
from training.spelling.wordlists import read_misspellings

# Typos from documentation count most; the others are learners' errors, or lists that say nothing of frequency.
SET_WEIGHTS = {"typos-train": 1.0, "wikipedia": 0.4, "toefl-spell": 0.15}
LISTED_WEIGHT = 0.04


def build_errors(data: Path, packages: Path) -> dict[str, Array]:
    lexicon, misspellings = english_lexicon(), read_misspellings(packages)
    pairs = defaultdict[tuple[str, str], float](float)
    for name, weight in SET_WEIGHTS.items():
        for typo in read_typos(data, name):
            if typo.kind == "nonword":
                pairs[fold(typo.right), fold(typo.wrong)] += weight
    for wrong, rights in misspellings.items():
        pairs[rights[0], wrong] += LISTED_WEIGHT
    costs = train_edit_costs(pairs)
    confusions = build_confusions(
        packages, read_typos(data, "typos-train"), lexicon, Neighbours(lexicon), ErrorModel(costs)
    )
    entries = lexicon.words.ids([rights[0] for rights in misspellings.values()])
    known = build_hashed_numbers(np.array(list(misspellings))[entries >= 0].tolist(), entries[entries >= 0])
    return {"edit_costs": costs} | nest("confusions", confusions) | nest("known_corrections", known)
