"""What the parser sees of a stretch of words, and the terminals of its grammar."""

import numpy as np

from lexling.arrays import Array, Hashes, Ints, bounds_of
from lexling.models.hashing import combine
from lexling.syntax.features import Templates
from lexling.syntax.tagging import Tagged

# Words that behave unlike others with their tag.
_OWN_TERMINALS = frozenset("of to that as than not be have by for which".split())  # noqa: SIM905
SPAN_TEMPLATES = Templates("""
    size+contents tag1+tag9+size tag0+tag1+single tag9+tagz+single tag0+tagz+size tags tags+tag0 tags+tagz
    tag0+tag1+tag9+tagz tag1+tag2+tag9+contents tag1+tag8+tag9 tagy+tag0+tag1+single tag9+tagz+tagzz+single
    mark0+markz+commas+contents mark0+tag0+tag1+single markz+tag9+tagz+single mark0+tag1+markz+tagz
    word1+single word9+single word0+tag1+single wordz+tag9+single word0+word1+single word9+wordz+single
    word1+tag9+contents word1+tag0+single word1+tagz+markz word9+tagz+single word1+wordz word1+word9 word0+tag1+tagz
    word1+tag2+contents class0+word1 class9+wordz class1+wordz class1+class9 word1+class9 class0+class1+single
    class9+classz+single verb+word1+single verb+tag1+contents lead+tag1+contents+tagz follow+tag1+contents+tagz
    lead+follow+contents+mark0+markz tag0+tag1+tagz+tagzz+contents
""")


def terminals(tagged: Tagged, words: Ints) -> list[str]:
    lemmas, upos, xpos = tagged.lemmas, tagged.upos[words].tolist(), tagged.xpos[words].tolist()
    own = (lemmas[word] if lemmas[word] in _OWN_TERMINALS else "" for word in words.tolist())
    return list(map("/".join, zip(upos, xpos, own, strict=True)))


class Spans:
    """Describes spans of the `words` (places in `tagged`, without punctuation) of the sentence `first:end`."""

    def __init__(self, tagged: Tagged, first: int, end: int, words: Ints) -> None:
        def padded(values: Array) -> Array:
            return np.concatenate([np.zeros(2, values.dtype), values, np.zeros(2, values.dtype)])

        attributes, upos, xpos = tagged.attributes, tagged.upos[words], tagged.xpos[words]
        self._tags, self._words = padded(tagged.labels[words] + 1), padded(attributes["word"][words])
        self._classes = padded(attributes["middle"][words])
        # The punctuation in each gap between words, the sentence's edges included.
        gap_starts, gap_ends = np.append(first, words + 1), np.append(words, end)
        self._marks = np.where(gap_ends > gap_starts, attributes["word"][np.minimum(gap_starts, end - 1)], 0)
        self._marks[[0, -1]] = 1
        finite, verbal = (xpos == "VBZ") | (xpos == "VBD") | (xpos == "VBP") | (xpos == "MD"), upos == "VERB"
        counted = (finite, verbal, xpos == "CC", upos == "ADP", upos == "SCONJ", self._marks[:-1] > 1)
        self._finite, self._verbs, self._links, self._cases, self._subordinators, self._commas = map(bounds_of, counted)
        places, is_verb = np.arange(len(words)), finite | verbal
        self._verb_before = np.append(0, np.maximum.accumulate(np.where(is_verb, places + 2, 0)))
        self._verb_after = np.append(
            np.minimum.accumulate(np.where(is_verb, places + 2, len(words) + 2)[::-1])[::-1], 0
        )

    def attributes(self, starts: Ints, ends: Ints) -> dict[str, Array]:
        """Places 1, 2, 8 and 9 are the span's first and last words; y, 0 come before it and z, zz after."""

        def count(sums: Ints, most: int, skip: int = 0) -> Ints:
            counts: Ints = np.minimum(sums[ends] - sums[starts + skip], most)
            return counts

        sizes = ends - starts
        inner = {
            "1": starts + 2,
            "2": np.where(sizes > 1, starts + 3, 0),
            "8": np.where(sizes > 1, ends, 0),
            "9": ends + 1,
        }
        places = inner | {"y": starts, "0": starts + 1, "z": ends + 2, "zz": ends + 3}
        tags = {f"tag{name}": self._tags[at] for name, at in places.items()}
        sequence = sum(tags[f"tag{name}"].astype(np.int64) << 8 * n for n, name in enumerate(inner))
        contents: Array = 3 * count(self._finite, 2) + count(self._verbs, 2)
        for sums in (self._links, self._cases, self._subordinators):
            contents = 2 * contents + count(sums, 1, skip=1)
        return tags | {
            **{f"word{name}": self._words[places[name]] for name in "019z"},
            **{f"class{name}": self._classes[places[name]] for name in "019z"},
            "tags": combine(np.minimum(sizes, 5), np.asarray(sequence)),
            "size": np.searchsorted((1, 2, 3, 4, 6, 9, 14, 22), sizes),
            "single": sizes == 1,
            "contents": 2 * contents + (sizes == 1),
            "commas": count(self._commas, 2, skip=1),
            "mark0": self._marks[starts],
            "markz": self._marks[ends],
            "verb": self._words[self._verb_before[starts]],
            "lead": self._tags[self._verb_before[starts]],
            "follow": self._tags[self._verb_after[ends]],
        }

    def keys(self, starts: Ints, ends: Ints) -> Hashes:
        return SPAN_TEMPLATES.keys(self.attributes(starts, ends), np.array([0, len(starts)]))
