"""Part-of-speech tagging, on which the rest of the analysis builds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from lexling.arrays import Array, Ints
from lexling.models.store import Model, load_model
from lexling.syntax.attributes import english_profiles, word_attributes
from lexling.syntax.features import Attributes, Templates
from lexling.syntax.inflection import lemmatize_all
from lexling.syntax.labelling import WordLabeller
from lexling.syntax.words import treebank_words
from lexling.text.tokens import Tokens, tokenize

TAG_TEMPLATES = Templates("""
    word word[-1] word[1] word[-2] word[2] word[-1]+word word+word[1] word+capital
    suffix1+case suffix2 suffix3 suffix4 prefix1 prefix2 prefix3 shape shape+glue word+glue suffix2[-1] suffix2[1]
    capital+style capital[-1]+capital+capital[1] usage+capital usage+capital+style capital+usage[1]+case[1]
    left right coarse middle fine classes+case listed+case name+capital
    likeliest+capital likely likely[-1] likely[1] likeliest[1]+case[1] likeliest[2] likeliest[-2] likeliest[3]
    right[-1] left[1] coarse[2] coarse[-2] coarse[-3]
    likely+word[-1] likely+word[1] likely+word[-2] word+likeliest[1] word+likeliest[-1] word+likeliest[2]
    likely+likeliest[1] likely+likeliest[-1] likeliest[1]+likeliest[2] likely+capital+case[1]
    likely+behind+ahead classes+behind+ahead word+behind word+ahead classes+likeliest[1] classes+likeliest[-1]+behind
""")


@dataclass(frozen=True, eq=False)
class Tagged:
    """Paragraphs as tagged words. Sentence `s` holds words `sentence_bounds[s]:sentence_bounds[s + 1]`."""

    tokens: Tokens
    sentence_bounds: Ints
    attributes: Attributes
    labels: Ints  # each word's row of `tag_pairs`
    tag_pairs: Array

    @cached_property
    def upos(self) -> Array:
        return self.tag_pairs[:, 0].take(self.labels)

    @cached_property
    def xpos(self) -> Array:
        return self.tag_pairs[:, 1].take(self.labels)

    @cached_property
    def lemmas(self) -> list[str]:
        uses = self.tokens.form_ids.astype(np.int64) * len(self.tag_pairs) + self.labels
        _, firsts, numbers = np.unique(uses, return_index=True, return_inverse=True)
        forms = [self.tokens.forms[form_id] for form_id in self.tokens.form_ids[firsts].tolist()]
        lemmas = lemmatize_all(forms, self.xpos[firsts].tolist())
        return [lemmas[number] for number in numbers.tolist()]

    def token_at(self, paragraph: int, offset: int) -> int | None:
        """The word that holds the offset, or else the one that ends there."""
        first, end = self.tokens.bounds[paragraph : paragraph + 2].tolist()
        index = first + int(np.searchsorted(self.tokens.starts[first:end], offset, "right")) - 1
        return index if index >= first and offset <= self.tokens.ends[index] else None


class Tagger:
    def __init__(self, model: Model) -> None:
        self._labeller, self._tag_pairs = WordLabeller(model, TAG_TEMPLATES), np.array(model.meta["tags"])

    def tag(self, words: Tokens, bounds: Ints, headings: Sequence[bool] = ()) -> Tagged:
        attributes = word_attributes(words, bounds, english_profiles(), headings)
        labels = self._labeller.label(attributes, bounds)
        return Tagged(words, bounds, attributes, labels, self._tag_pairs)


@cache
def english_tagger() -> Tagger:
    return Tagger(load_model("syntax/tags"))


def tag_tokens(tokens: Tokens, headings: Sequence[bool] = (), english: Sequence[bool] = ()) -> Tagged:
    """Tag paragraphs. One call for many paragraphs is much faster than a call for each.

    `headings` says which of them are headings, in which a capital does not make a name. Those that `english` says
    are not English get no words.
    """
    return english_tagger().tag(*treebank_words(tokens, english), headings)


def tag(texts: Sequence[str], headings: Sequence[bool] = ()) -> Tagged:
    return tag_tokens(tokenize(texts), headings)
