import random
from itertools import pairwise

import pytest

from lexling.syntax.chunks import FLAT, noun_chunks
from lexling.syntax.parsing import LONGEST_PARSE, parse
from lexling.syntax.phrases import Derivation, dependencies
from lexling.syntax.tagging import tag
from training.syntax.parser import gold_nodes
from training.syntax.treebank import Sentence, Word


def bracketed(phrase, word):
    inner = " ".join(bracketed(child, word) for child in phrase.children)
    return f"[{phrase.label} {inner}]" if inner else word(phrase.first)


def tree(text):
    tagged = tag([text])
    return bracketed(parse(tagged, 0), tagged.tokens.text)


def derived(annotated):
    """Each word is `form/UPOS/head/relation`, with heads from 1."""
    rows = [word.split("/") for word in annotated.split()]
    words = [Word(form, form, upos, "", int(head) - 1, relation) for form, upos, head, relation in rows]
    return bracketed(Derivation(gold_nodes(Sentence("", "", words))).tree(), lambda n: words[n].form)


def test_dependencies_become_layers_of_phrases():
    assert (
        derived("if/SCONJ/6/mark it/PRON/6/nsubj is/AUX/6/cop in/ADP/6/case a/DET/6/det box/NOUN/0/root")
        == "[SBAR if [S it [VP is [PP in [NP a box]]]]]"
    )


def test_conjuncts_join_outside_the_layer_that_they_resemble():
    assert (
        derived("to/ADP/3/case old/ADJ/3/amod men/NOUN/0/root and/CCONJ/5/cc boys/NOUN/3/conj")
        == "[PP to [NP [NP old men] and boys]]"
    )


def test_a_crossing_arc_is_lifted():
    assert (
        derived("news/NOUN/2/nsubj came/VERB/0/root of/ADP/4/case war/NOUN/1/nmod ./PUNCT/2/punct")
        == "[S news [VP came [PP of war]]]"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The owner of the shop sleeps on Sundays.",
            "[S [NP The owner [PP of [NP the shop]]] [VP sleeps [PP on Sundays]]]",
        ),
        ("If it fails, restart the server.", "[S [SBAR If [S it fails]] [VP restart [NP the server]]]"),
        ("Hello!", "Hello"),
    ],
)
def test_trees(text, expected):
    assert tree(text) == expected


def test_a_long_sentence_gets_flat_chunks():
    assert tree("The dog sat in the sun and " * LONGEST_PARSE).startswith(
        f"[{FLAT} [NP The dog] sat [PP in the sun] and"
    )


@pytest.mark.parametrize("seed", range(30))
def test_any_row_of_words_gets_a_well_formed_tree(seed):
    chance = random.Random(seed)
    choices = "the a dog Paris runs ran to of and , ( ) that quickly big is not 3 's if".split()  # noqa: SIM905
    tagged = tag([" ".join(chance.choices(choices, k=chance.randrange(1, 25)))])
    root, size = parse(tagged, 0), tagged.sentence_bounds[1]
    leaves = [phrase.first for phrase in root.walk() if not phrase.children and phrase.label != FLAT]
    assert leaves == [n for n in range(size) if tagged.upos[n] != "PUNCT"]
    assert all(a.end <= b.first for phrase in root.walk() for a, b in pairwise(phrase.children))
    if root.label != FLAT:
        heads = [head for head, _ in dependencies(root, size)]
        reached = {-1}
        for _ in heads:
            reached |= {word for word, head in enumerate(heads) if head in reached}
        assert (heads.count(-1), len(reached)) == (1, size + 1)


def test_noun_chunks_leave_out_determiners():
    tagged = tag(["The old file system holds open-source code."])
    spans = zip(*noun_chunks(tagged), strict=True)
    found = [tagged.tokens.texts[0][tagged.tokens.starts[a] : tagged.tokens.ends[b - 1]] for a, b in spans]
    assert found == ["old file system", "open-source code"]
