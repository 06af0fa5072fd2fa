import random

import numpy as np
import pytest

from folder_samples import index_of
from lexling.markup.reader import read_prose
from lexling.text.outline import LONGEST_PIECE, cuts
from lexling.topics import building
from lexling.topics.building import Document
from lexling.topics.duplicates import duplicates
from lexling.topics.index import Index
from lexling.topics.passages import Passage, excerpt, passages_of
from lexling.topics.search import search
from lexling.topics.terms import terms_of

WORDS = "apple Apple apples pear river Rivers stone cloud max_size 42 café the of".split()  # noqa: SIM905


def passages(source, format="markdown"):
    return passages_of(read_prose(source, format))


def test_passages_have_lines_levels_and_their_inline_code():
    assert passages("## Limits\n\nSet `max_size`\nto *ten*.\n\n```\nhidden\n```\n") == [
        Passage("Limits", 1, 2),
        Passage("Set max_size to ten.", 3, 0),
    ]


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_line_ends_make_no_difference(end):
    source = "# One\n\nFirst part,\nsecond part.\n\nLast.\n"
    assert passages(source.replace("\n", end)) == passages(source)


def test_control_characters_do_not_reach_the_index():
    assert "\x1b" not in passages("Red \x1b[31m text.", "text")[0].text


@pytest.mark.parametrize("text", ["One more sentence. " * 500, "word " * 2000, "x" * 9000, "这是一个句子。" * 900])
def test_long_paragraphs_are_cut_without_loss(text):
    parts = [text[start:end] for start, end in cuts(text)]
    assert "".join(parts) == text
    assert max(map(len, parts)) <= LONGEST_PIECE


def test_an_excerpt_shows_the_match():
    text = "filler " * 100 + "needle" + " filler" * 100
    parts = excerpt(text, [(700, 706)], 80)
    assert ("needle", True) in parts
    assert parts[0][0] == parts[-1][0][-1] == "…"
    assert sum(len(part) for part, _ in parts) <= 82


def test_words_are_counted_as_they_are_written():
    index = index_of({"a": "Kubernetes runs kubelet.", "b": "Ask Kubernetes, not `kube_proxy`."})
    assert index.words_starting("KUB", 1) == [("Kubernetes", 2)]
    assert {word for word, _ in index.words_starting("kub")} == {"Kubernetes", "kubelet", "kube_proxy"}
    assert index.word_counts(["kubernetes", "run", "runs"]).tolist() == [2, 0, 1]


@pytest.mark.parametrize("texts", [{}, {"empty": ""}, {"marks": "!!! ???"}])
def test_an_index_without_words_answers_nothing(texts):
    index = index_of(texts)
    assert (search(index, "word"), duplicates(index), index.words_starting("w")) == ([], [], [])


def random_document(chance, path):
    texts = [" ".join(chance.choices(WORDS, k=chance.randint(1, 8))) for _ in range(chance.randint(0, 4))]
    return Document(path, 1, [Passage(text, line, 0) for line, text in enumerate(texts, 1)])


def contents(index):
    rows, places, counts = index.postings(np.unique(terms_of(WORDS)))
    entries = zip(rows.tolist(), places.tolist(), counts.tolist(), strict=True)
    postings = sorted((row, index.path_of(place), index.passage(place), count) for row, place, count in entries)
    return postings, {index.paths[file]: index.passages(file) for file in index.files_by_path}


@pytest.mark.parametrize("seed", range(10))
def test_updates_and_merges_equal_a_fresh_build(seed, monkeypatch):
    monkeypatch.setattr(building, "PIECE_CHARACTERS", 60)
    chance = random.Random(seed)
    documents = {name: random_document(chance, name) for name in "abcde"}
    index = Index.of(documents.values())
    for name in chance.choices("abcdefg", k=6):
        if chance.random() < 0.3:
            documents.pop(name, None)
            index = index.updated([], removed=[name])
        else:
            documents[name] = random_document(chance, name)
            index = index.updated([documents[name]])
        fresh = Index.of(documents.values())
        assert contents(index) == contents(fresh)
    kept = np.split(index.live, [len(index.segments[0].paths)])
    merged = Index(building.merge(list(map(building.Part, index.segments, kept))))
    assert contents(merged) == contents(fresh)
    assert np.allclose(merged.norms[merged.files_by_path], fresh.norms[fresh.files_by_path])
    assert dict(merged.words_starting("")) == dict(fresh.words_starting(""))
