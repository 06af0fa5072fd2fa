"""Common Japanese names, from ENAMDICT."""

import math
from collections import Counter, defaultdict
from collections.abc import Container

from lexling.cjk.dictionary import Entry, dictionary_key
from lexling.text.tokens import has_cjk
from training.cjk.equivalents import short_equivalent
from training.cjk.sources import Name, read_enamdict, word_frequencies

LEAST_FREQUENCY = 1.5e-7


def name_entries(known: Container[str]) -> dict[str, list[Entry]]:
    """The names that are not `known` words. ENAMDICT lists a name's readings unranked, so its longer names vote."""
    frequencies = word_frequencies("ja")
    candidates: defaultdict[str, list[Name]] = defaultdict(list)
    for name in read_enamdict():
        key = dictionary_key(name.word, "ja")
        if frequencies.get(key, 0) >= LEAST_FREQUENCY and key not in known and has_cjk(key):
            candidates[key].append(name)
    votes, edges = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for name in read_enamdict():
        edges.update([(name.word[0], name.reading[:2]), (name.word[-1], name.reading[-2:])])
        for cut in range(2, len(name.word)):
            head, tail = name.word[:cut], name.word[-cut:]
            votes.update((head, o.reading) for o in candidates.get(head, ()) if name.reading.startswith(o.reading))
            votes.update((tail, o.reading) for o in candidates.get(tail, ()) if name.reading.endswith(o.reading))

    def likelihood(name: Name) -> tuple[int, float]:
        usual = edges[name.word[0], name.reading[:2]] * edges[name.word[-1], name.reading[-2:]]
        return votes[name.word, name.reading], math.log(usual)

    best = {key: max(names, key=likelihood) for key, names in candidates.items()}
    return {
        key: [Entry(key, name.reading, "PROPN", (english,))]
        for key, name in best.items()
        if (english := short_equivalent(name.english))
    }
