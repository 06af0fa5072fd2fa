"""Finds the names of people, organisations, places and products."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from lexling.arrays import Array, Bools, Ints, bounds_of, following, indices, previous
from lexling.models.store import Model, load_model
from lexling.syntax.attributes import USAGE_LEVELS, Case
from lexling.syntax.features import Attributes, Templates
from lexling.syntax.labelling import WordLabeller

KINDS = ("PER", "ORG", "LOC", "PRODUCT", "OTHER")  # OTHER (works, events) is only there to keep the rest apart
OUTSIDE = 0
FIRST, MIDDLE, LAST, ONLY = range(4)
LABEL_COUNT = 1 + 4 * len(KINDS)

NAME_TEMPLATES = Templates("""
    word word[-1] word[1] word[-2] word[2] word+capital word[-1]+word word+word[1]
    word[-1]+capital word[1]+capital word[-2]+word[-1]+capital word[1]+word[2]+capital
    shape shape[-1]+shape shape+shape[1] capital[-1]+capital+capital[1]+style capital[-2]+capital[-1]+capital
    capital+capital[1]+capital[2] suffix2+case suffix3+case suffix4 prefix3+case
    usage+capital usage+capital+style usage[-1]+capital[-1]+capital usage[1]+capital[1]+capital
    tag tag[-1]+tag tag+tag[1] tag+capital+style tag[1]+tag[2]+capital tag[-2]+tag[-1]+capital
    left+case right+case coarse+case middle+case fine company+case
    middle[-1]+capital middle[1]+capital fine[-1] fine[1] coarse[-2]+capital coarse[2]+capital
    company[-1]+case[-1] company[1]+case[1]
    kind+case kind[1]+case[1]+case kind[-1]+case[-1]+case listed+case listed+usage+capital
    listed[-1]+listed+case[-1]+case listed+listed[1]+case+case[1]
    name+capital name[-1]+case[-1]+case name[1]+case[1]+case guess+word[-1] guess+word[1] guess+tag[-1]+tag[1]
    guess[-1]+guess+guess[1] guess+guess[1]+guess[2] guess[-2]+guess[-1]+guess guess[-2]+word[-1]+guess
    guess+word[1]+guess[2]
    runhead+case runtail+case runguess+guess runbefore+guess runafter+guess runbefore+runguess runafter+runguess
    beforeclass+runguess afterclass+runguess field+guess field+shape field+technical+capital
""")


def span_labels(kind: str, length: int) -> list[int]:
    places = [ONLY] if length == 1 else [FIRST, *[MIDDLE] * (length - 2), LAST]
    return [1 + 4 * KINDS.index(kind) + place for place in places]


def labelled_spans(labels: Ints) -> Iterator[tuple[int, int, str]]:
    named = indices(labels)
    kinds, places = np.divmod(labels[named] - 1, 4)
    opens, closes = (places == FIRST) | (places == ONLY), places >= LAST
    for first, last, kind in zip(named[opens].tolist(), named[closes].tolist(), kinds[opens].tolist(), strict=True):
        yield first, last + 1, KINDS[kind]


def possible_transitions() -> Bools:
    kinds, places = np.divmod(np.append(np.arange(LABEL_COUNT), OUTSIDE) - 1, 4)  # OUTSIDE counts as ONLY
    goes_on, continues = np.isin(places, (FIRST, MIDDLE))[:, None], np.isin(places, (MIDDLE, LAST))
    return np.where(goes_on, continues & (kinds[:, None] == kinds), ~continues)


def name_attributes(attributes: Attributes, tags: Ints, bounds: Ints) -> dict[str, Array]:
    """Adds the tag, how technical the sentence is, and facts about the run of capitalised words around each word."""
    cases, usage, opens_sentence = attributes["case"], attributes["usage"] % USAGE_LEVELS, attributes["capital"] % 2 > 0
    capital = (cases > Case.LOWER) & ~(opens_sentence & (usage == 1))
    capital |= (cases == Case.LOWER) & (usage == USAGE_LEVELS - 1)  # a name that was typed small
    places, opens, closes = np.arange(len(tags)), np.zeros(len(tags), bool), np.zeros(len(tags), bool)
    opens[bounds[:-1]] = closes[bounds[1:] - 1] = True
    firsts = np.maximum.accumulate(np.where(opens | ~(capital & previous(capital)), places, 0))
    lasts = np.minimum.accumulate(np.where(closes | ~(capital & following(capital)), places, len(tags))[::-1])[::-1]
    guess = np.where(capital, attributes["name"] // 32 + 1, 0)

    def before(values: Array) -> Array:
        return np.where(capital, np.where(opens, 1, previous(values))[firsts], 0)

    def after(values: Array) -> Array:
        return np.where(capital, np.where(closes, 1, following(values))[lasts], 0)

    technicality = np.diff(bounds_of(attributes["technical"])[bounds]) / np.diff(bounds)
    word, several = attributes["word"], lasts > firsts
    return {
        **attributes,
        "tag": tags,
        "guess": guess,
        "field": np.repeat(np.digitize(technicality, (0.9, 1.1, 1.3, 1.5)), np.diff(bounds)),
        "runhead": attributes["fine"][firsts] * several,
        "runtail": word[lasts] * several,
        "runguess": (guess[firsts].astype(np.int32) * 16 + guess[lasts]) * 4 + np.minimum(lasts - firsts, 3),
        "runbefore": before(word),
        "runafter": after(word),
        "beforeclass": before(attributes["middle"]),
        "afterclass": after(attributes["middle"]),
    }


class NameFinder:
    def __init__(self, model: Model) -> None:
        self._labeller = WordLabeller(model, NAME_TEMPLATES)
        self.generic_acronyms = frozenset(model.meta["generic"])  # API, URL: sorts of thing, and so no names
        self.countries = frozenset(model.meta["countries"])

    def find(self, attributes: Attributes, tags: Ints, bounds: Ints) -> Iterator[tuple[int, int, str]]:
        """Each name's first word, the word after its last, and its kind."""
        labels = self._labeller.label(name_attributes(attributes, tags, bounds), bounds)
        return (span for span in labelled_spans(labels) if span[2] != "OTHER")


@cache
def english_names() -> NameFinder:
    return NameFinder(load_model("syntax/names"))
