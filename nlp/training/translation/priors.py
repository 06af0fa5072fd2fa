"""How likely each dictionary sense is, learned from the words that the parallel text does have."""

from collections.abc import Mapping

import numpy as np
from rapidfuzz.distance import Indel
from sklearn.ensemble import HistGradientBoostingRegressor

from lexling.arrays import Floats
from lexling.translation.keys import unaccented
from lexling.translation.table import Phrase, pack
from training.translation.dictionaries import Evidence
from training.translation.phrases import Pairs, look_up, pair_keys, totals

LEAST_USES = 2
FLATTENING = 0.8  # other texts use other senses than the parallel text does


def _describe(pair: tuple[Phrase, Phrase], evidence: Evidence, frequencies: tuple[float, float]) -> list[float]:
    foreign, english = map("".join, pair)
    likeness = Indel.normalized_similarity(unaccented(foreign), english)
    return [*vars(evidence).values(), *frequencies, frequencies[0] - frequencies[1], likeness, *map(len, pair)]


def dictionary_pairs(
    entries: Mapping[tuple[Phrase, Phrase], Evidence],
    ids: tuple[Mapping[str, int], Mapping[str, int]],
    frequencies: Floats,
    seen: Pairs,
) -> Pairs:
    """The entries with their priors. `frequencies` has two for each entry; `seen` are the text's pairs."""
    phrases = np.array([[pack([ids[n][word] for word in pair[n]]) for pair in entries] for n in (0, 1)], np.uint64)
    facts = np.array([_describe(*entry, row) for entry, row in zip(entries.items(), frequencies.tolist(), strict=True)])
    uses = look_up(pair_keys(*seen.phrases), seen.uses, pair_keys(*phrases), 0)
    support = facts[:, 0] + facts[:, 2] + 0.01
    features = np.column_stack([facts, *(support / totals(side, support) for side in phrases)])
    priors = []
    for sources in phrases:
        all_uses = totals(sources, uses)
        known = all_uses >= LEAST_USES
        model = HistGradientBoostingRegressor(loss="poisson", max_iter=50, learning_rate=0.2, max_depth=5)
        model.set_params(min_samples_leaf=40, early_stopping=False)
        shares = model.fit(features[known], uses[known] / all_uses[known]).predict(features)
        shares **= FLATTENING
        priors.append(shares / np.maximum(totals(sources, shares), 0.8))
    return Pairs(phrases, np.zeros(len(entries)), np.stack(priors))
