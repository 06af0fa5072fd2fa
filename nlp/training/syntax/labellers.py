"""Trains the two conditional random fields: for tags, and for names."""

from collections import Counter

import numpy as np

from lexling.arrays import Array
from lexling.models.hashing import combine
from lexling.models.linear import ABSENT
from lexling.syntax.attributes import english_profiles, word_attributes
from lexling.syntax.features import Templates
from lexling.syntax.names import NAME_TEMPLATES, name_attributes, possible_transitions
from lexling.syntax.tagging import TAG_TEMPLATES, english_tagger
from training.corpus import Corpus
from training.linear import Schedule, train_labeller
from training.syntax.entity_data import Passage, Source, allowed_labels
from training.syntax.treebank import Sentence, gold_tokens
from training.syntax.variants import documentation_variants

TAG_SCHEDULE = Schedule(epochs=6, rate=0.1, batch=96, dropout=0.3, min_count=2, most_features=80_000, step=0.04)
NAME_SCHEDULE = Schedule(epochs=9, rate=0.1, batch=96, dropout=0.45, min_count=2, most_features=120_000, step=0.025)
FEWEST_TAG_USES = 80
DISGUISED = 0.12
WEIGHTS, OTHER_WEIGHT = {Source.UNER: 1.0, Source.TWITTER: 0.3}, 0.7
# Copies of these features for each foreign source soak up the habits of that source.
FOREIGN_SOURCES = (Source.CROSSNER, Source.REDOCRED, Source.WNUT, Source.TWITTER)
SOURCE_TEMPLATES = Templates("capital guess tag")


def _disguise(attributes: dict[str, Array]) -> None:
    """Make some uncommon words unknown, since most of the treebanks' own unknown words are typos, not terms."""
    random = np.random.default_rng(0)
    is_uncommon = attributes["usage"] // 16 < 3
    hidden = np.flatnonzero(is_uncommon & (attributes["case"] > 0) & (random.random(len(is_uncommon)) < DISGUISED))
    attributes["word"][hidden] = random.integers(2**62, size=len(hidden))
    for name in english_profiles().columns:
        attributes[name][hidden] = 0


def train_tagger(sentences: list[Sentence]) -> tuple[dict[str, Array], list[tuple[str, str]]]:
    """The labeller's arrays, and the universal and Penn tag for which each label stands."""
    sentences = sentences + documentation_variants(sentences)
    uses = [(word.upos, word.xpos) for sentence in sentences for word in sentence.words]
    counts = Counter(uses)
    pairs = sorted(pair for pair, count in counts.items() if count >= FEWEST_TAG_USES or pair == ("PRON", "WP$"))
    # A rare pair may be any pair with its universal tag.
    rows = {use: [use == pair or (use not in pairs and use[0] == pair[0]) for pair in pairs] for use in counts}
    tokens = gold_tokens(sentences)
    attributes = word_attributes(tokens, tokens.bounds, english_profiles())
    _disguise(attributes)
    keys = TAG_TEMPLATES.keys(attributes, tokens.bounds)
    allowed = np.array([rows[use] for use in uses])
    return train_labeller(keys, tokens.bounds, allowed, schedule=TAG_SCHEDULE), pairs


def generic_acronyms(corpus: Corpus) -> list[str]:
    """Those that are often plural."""
    counts = dict(zip(corpus.forms, np.bincount(corpus.stream).tolist(), strict=False))
    acronyms = (form for form in counts if len(form) > 1 and form.isalpha() and form.isupper())
    return sorted(form for form in acronyms if counts.get(form + "s", 0) >= max(3, counts[form] / 30))


def train_names(passages: list[Passage]) -> dict[str, Array]:
    tokens, bounds, allowed = allowed_labels(passages)
    tagged = english_tagger().tag(tokens, bounds)
    attributes = name_attributes(tagged.attributes, tagged.labels, bounds)
    sources = np.array([passage.source for passage in passages])[tokens.paragraph_ids]
    habits = np.where(
        np.isin(sources, FOREIGN_SOURCES), combine(SOURCE_TEMPLATES.keys(attributes, bounds), sources), ABSENT
    )
    keys = np.concatenate([NAME_TEMPLATES.keys(attributes, bounds), habits])
    weights = np.array([WEIGHTS.get(passage.source, OTHER_WEIGHT) for passage in passages])[
        tokens.paragraph_ids[bounds[:-1]]
    ]
    return train_labeller(keys, bounds, allowed, possible_transitions(), weights, NAME_SCHEDULE)
