"""For each real word, the words that a writer may have meant, and how often each is mistyped so.

A Poisson regression over the kind of relation, the edit's cost and both words' frequencies predicts how many of the
training typos each pair should account for; the pair's own count then updates that estimate.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import PoissonRegressor

from lexling.arrays import Array, Floats, best_of_each, bounds_of
from lexling.lm.ngrams import UNKNOWN, english_ngrams
from lexling.models.store import nest
from lexling.models.words import build_vocabulary
from lexling.spelling.confusions import Relation
from lexling.spelling.edits import ErrorModel
from lexling.spelling.lexicon import EVERY_DIALECT, Lexicon
from lexling.spelling.neighbours import Neighbours
from lexling.text.offensive import is_offensive
from lexling.text.words import fold
from training.spelling.relations import Pair, derivation_pairs, inflection_pairs, listed_pairs
from training.spelling.typos import Typo
from training.spelling.wordlists import read_irregular_forms, read_misspellings

MEANT_FROM = 4e-7  # rarer words are proposed only in place of their own relatives
CANDIDATES_PER_TOKEN = 5.0
MOST_CANDIDATES = 14
PRIOR_TYPOS = 0.7  # how many observed typos the regression's estimate is worth
MOST_PER_PROJECT = 6
RARELY_MEANT = 100  # a real word on a list of misspellings counts as one where its correction is this much commoner


def _frequencies(lexicon: Lexicon) -> dict[str, float]:
    """The words that can be typed or meant: entries right in lower case, and the corpus's possessives."""
    shares = np.exp(lexicon.frequencies.astype(float))
    entries = zip(lexicon.words.tolist(), shares, lexicon.lower_case, strict=True)
    frequencies = {form.lower(): share for form, share, lower in entries if lower or form == "I"}
    model = english_ngrams()
    for word, frequency in zip(model.vocabulary.tolist(), model.frequencies.tolist(), strict=True):
        if word.endswith("'s") and word[:-2] in frequencies:
            frequencies.setdefault(word, np.exp(frequency))
    return frequencies


def _slips(meant: Sequence[str], neighbours: Neighbours) -> Iterable[tuple[Pair, str]]:
    for word, near in zip(meant, neighbours.find(meant, [-1] * len(meant)), strict=True):
        for _, typed, edits, alike in near:
            if edits == 1 or (edits == 2 and (alike or (len(typed) > 3 and typed[0] == word[0]))):
                yield (word, typed.lower()), "slip" if edits == 1 else "sound" if alike else "far slip"


def _is_regional(pair: Pair, lexicon: Lexicon, dialects: Mapping[str, int]) -> bool:
    """Whether the two are one word's spellings; choosing between those is the dialect rule's job."""
    for one, other in (pair, pair[::-1]):
        if dialects.get(one, EVERY_DIALECT) != EVERY_DIALECT:
            entry, target = lexicon.words.ids([one, other])
            if target in lexicon.variants(entry):
                return True
    return False


def _regression_rows(pairs: Mapping[Pair, str], meant: Floats, typed: Floats, errors: ErrorModel) -> Floats:
    kinds = np.unique(list(pairs.values()), return_inverse=True)[1]
    costs = np.array([min(errors.explain(right, wrong, 2)[0], 20) for right, wrong in pairs])
    is_form = np.array([name.startswith("form") for name in pairs.values()])
    is_slip = np.array([name in ("slip", "sound", "far slip") for name in pairs.values()])
    shape = [(min(len(a), 9) / 4, a[0] != b[0], a.startswith(b), b.startswith(a), len(b) == 1) for a, b in pairs]
    shared = np.column_stack([costs / 4, np.log(meant) / 3 + 3, np.log(typed) / 3 + 3])
    groups = [shared * is_slip[:, None], shared * is_form[:, None], shared * (~is_slip & ~is_form)[:, None]]
    return np.hstack([2 * np.eye(kinds.max() + 1)[kinds], *groups, np.array(shape) * is_slip[:, None]])


def _observed(typos: Iterable[Typo]) -> Counter[Pair]:
    by_project = Counter((fold(t.right), fold(t.wrong), t.repo) for t in typos if t.kind != "repeat")
    counts = Counter[Pair]()
    for (right, wrong, _), count in by_project.items():
        counts[right, wrong] += min(count, MOST_PER_PROJECT)
    return counts


def _choose(typed_ids: Array, typed: Floats, expected: Floats) -> Array:
    """The pairs that explain the most typos for the tokens that they make the checker look at."""
    order = np.argsort(-expected / typed)
    order = order[np.cumsum(typed[order]) <= CANDIDATES_PER_TOKEN]
    return order[best_of_each(typed_ids[order], expected[order], MOST_CANDIDATES)]


def build_confusions(
    packages: Path, typos: Sequence[Typo], lexicon: Lexicon, neighbours: Neighbours, errors: ErrorModel
) -> dict[str, Array]:
    frequencies, model = _frequencies(lexicon), english_ngrams()
    words = {word: number for number, word in enumerate(frequencies)}
    dialects = dict(zip(map(str.lower, lexicon.words.tolist()), lexicon.dialects.tolist(), strict=True))
    common = [word for word, share in frequencies.items() if share > MEANT_FROM and (len(word) > 1 or word in "ai")]
    pairs = dict(_slips(common, neighbours)) | dict(derivation_pairs(words))
    pairs |= dict(inflection_pairs(words, read_irregular_forms(packages, "noun", "verb"))) | dict(listed_pairs())
    for meant, _ in list(pairs):
        if " " in meant:
            ids = model.vocabulary.ids(meant.split())
            frequencies[meant] = float(np.exp(model.frequencies[ids[0]] + model.score(ids[None, :])[0][0]))
    known = set(model.vocabulary.tolist())
    proposable = {meant for meant in frequencies if known.issuperset(meant.split()) and not is_offensive(meant)}
    pairs = {
        pair: name
        for pair, name in pairs.items()
        if pair[0] in proposable and pair[1] in words and not _is_regional(pair, lexicon, dialects)
    }
    for typed, (meant, *_) in read_misspellings(packages).items():
        is_rare = typed in words and meant in proposable and frequencies[meant] > RARELY_MEANT * frequencies[typed]
        if is_rare and (dialects.get(typed) == 0 or not _is_regional((meant, typed), lexicon, dialects)):
            pairs[meant, typed] = "listed"
    meant_share, typed_share = (np.array([frequencies[pair[side]] for pair in pairs]) for side in (0, 1))
    observed = _observed(typos)
    counts = np.array([observed[pair] for pair in pairs])
    rows = _regression_rows(pairs, meant_share, typed_share, errors)
    regression = PoissonRegressor(alpha=0.3 / len(rows), solver="newton-cholesky", tol=1e-9).fit(rows, counts)
    expected = (counts + PRIOR_TYPOS) / (1 + PRIOR_TYPOS / regression.predict(rows))

    listed = list(pairs)
    typed_keys = [typed for _, typed in listed]
    typed_ids = np.unique(typed_keys, return_inverse=True)[1]
    chosen = _choose(typed_ids, typed_share, expected)
    chosen = chosen[expected[chosen] > 2e-4]
    print(f"{len(chosen)} of {len(pairs)} pairs cover {counts[chosen].sum()} of {counts.sum()} typos")
    return _pack(
        [listed[n] for n in chosen], [pairs[listed[n]] for n in chosen], np.log(expected / meant_share)[chosen]
    )


_RELATIONS = {
    "confused": Relation.CONFUSION,
    "phrasal": Relation.PHRASAL,
    "listed": Relation.CONFUSION,
    "form s as base": Relation.MISSING_S,
    "form base as s": Relation.EXTRA_S,
    "form grammatical": Relation.GRAMMAR,
    "form article": Relation.ARTICLE,
}


def _relation(name: str) -> int:
    by_rule = Relation.FORM if name.startswith("form") else Relation.DERIVATION if " as " in name else Relation.SLIP
    return _RELATIONS.get(name, by_rule)


def _pack(pairs: Sequence[Pair], names: Sequence[str], rates: Floats) -> dict[str, Array]:
    vocabulary = english_ngrams().vocabulary
    sizes = Counter(typed for _, typed in pairs)
    first, _, second = zip(*(meant.partition(" ") for meant, _ in pairs), strict=True)
    meant = np.column_stack([vocabulary.ids(first, UNKNOWN), vocabulary.ids(second, -1)])
    return nest("typed", build_vocabulary(list(sizes))) | {
        "bounds": bounds_of(np.array(list(sizes.values()))).astype(np.int32),
        "meant": meant.astype(np.int32),
        "rates": rates.astype(np.float16),
        "relations": np.array([_relation(name) for name in names], np.uint8),
    }
