import random
import unicodedata

import pytest

from folder_samples import article, articles, index_of
from lexling.text.tokens import tokenize
from lexling.topics import duplicates as duplicates_module
from lexling.topics.duplicates import duplicates, duplicates_of
from lexling.topics.overlap import jaccard, shingle_sets
from lexling.topics.related import related
from lexling.topics.search import search
from lexling.topics.terms import content_terms_in

NOTICE = "Before you upgrade the cluster, take a backup of every database and store it in another building."


def found(query, texts, **options):
    return [hit.path for hit in search(index_of(texts), query, **options)]


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("connecting", "Two connections were open."),
        ("CAFE", "We met at the café."),
        ("café", unicodedata.normalize("NFD", "We met at the café.")),
        ("don't", "We don’t know."),
        ("max_size", "Raise `max_size` first."),
        ("flush", "Call `flush()` first."),
        ("kuber", "Kubernetes is large."),
        ("数据库", "我们使用数据库保存用户的信息。"),
        ("翻訳", "この本は日本語に翻訳されました。"),
    ],
)
def test_a_query_finds_its_words_in_other_forms(query, text):
    assert found(query, {"yes": text, "no": "Nothing of the sort."}) == ["yes"]


def test_a_hit_has_its_line_and_its_matches():
    (hit,) = search(index_of({"a": "# Title\n\nOther.\n\nThe servers restart.\n"}), "server restarts")
    assert (hit.line, [hit.text[start:end] for start, end in hit.matches]) == (5, ["servers", "restart"])


def test_a_rare_word_outweighs_a_common_one():
    texts = {"common": "A big big house.", "rare": "A small igloo here.", "c": "A big tree.", "d": "A big dog."}
    assert found("big igloo", texts)[0] == "rare"


def test_words_side_by_side_rank_higher():
    assert found("red wine", {"apart": "Wine and red cheese.", "together": "Cheese and red wine."})[0] == "together"


def test_a_heading_ranks_higher():
    assert found("backup", {"body": "Intro\n\nBackup plan", "heading": "Intro\n\n# Backup plan"})[0] == "heading"


def test_one_long_file_does_not_crowd_out_the_rest():
    assert "short" in found("tide", {"long": "The tide turns.\n\n" * 200, "short": "A tide.", "c": "No."}, limit=5)


def test_a_large_collection_is_searched_by_a_common_word_only_if_there_is_no_other():
    index = index_of({str(number): "The end." for number in range(600)} | {"river": "The river."})
    assert [hit.path for hit in search(index, "the river")] == ["river"]
    assert len(search(index, "the zebra")) == 20


def test_only_an_unfinished_word_is_taken_as_a_prefix():
    texts = {"cat": "A cat.", "catalogue": "A catalogue."}
    assert (found("cat", texts), found("cat", texts, unfinished=True)) == (["cat"], ["cat", "catalogue"])


def test_related_documents_share_the_subject_and_leave_out_the_file_itself():
    index = index_of(articles(range(4)))
    near = related(index, content_terms_in([article("sailing", 0)]), "sailing/0.md", 10)
    assert sorted(it.path for it in near) == ["sailing/1.md", "sailing/2.md", "sailing/3.md"]
    assert [it.score for it in near] == sorted((it.score for it in near), reverse=True)
    assert all(word in near[0].text for word in near[0].words)


def test_a_copy_has_a_cosine_of_one():
    index = index_of({"copy": "Anchor harbour tide anchor.", "other": "Oven flour tide."})
    assert related(index, content_terms_in(["Anchor harbour tide anchor."]), None, 1)[0].score == pytest.approx(1)


def test_near_duplicates_are_grouped_and_short_repeats_are_not():
    edited = NOTICE.replace("building", "country")
    texts = {
        "a": f"See also.\n\n{NOTICE}",
        "b": f"{edited}\n\nSee also.",
        "c": NOTICE.upper(),
        "d": article("cooking", 1),
    }
    (group,) = duplicates(index_of(texts))
    assert [(place.path, place.line) for place in group.places] == [("a", 3), ("b", 1), ("c", 1)]
    assert group.overlap == pytest.approx(15 / 17)


def test_a_document_is_no_duplicate_of_itself():
    index = index_of({"a": NOTICE, "b": article("cooking", 1)})
    assert duplicates_of(index, "a", index.passages(0)) == []
    assert [place.path for place in duplicates_of(index, "new", index.passages(0))[0].places] == ["new", "a"]


@pytest.mark.parametrize("seed", range(3))
def test_minhash_finds_what_comparing_all_pairs_finds(seed):
    chance, texts = random.Random(seed), []
    for _ in range(60):
        words = [f"w{chance.randrange(3000)}" for _ in range(40)]
        texts += [" ".join(words), " ".join("x" if chance.random() < chance.choice([0.02, 0.6]) else w for w in words)]
        texts.append(" ".join([*words[:-2], "changed"]))
    sets = shingle_sets(tokenize(texts))
    close = [(a, b) for a in range(len(texts)) for b in range(a) if jaccard(sets[a], sets[b]) >= 0.75]
    groups = duplicates(index_of({str(number): text for number, text in enumerate(texts)}))
    group_of = {int(place.path): number for number, group in enumerate(groups) for place in group.places}
    assert len(close) >= 60 == len(groups)
    assert all(group_of[a] == group_of[b] for a, b in close)


def test_a_crowd_of_copies_takes_linearly_many_comparisons():
    index = index_of({"a": f"{NOTICE}\n\n" * 1000})
    assert len(duplicates_module._candidate_pairs(index.column("signatures"))) < 2000
    assert [len(group.places) for group in duplicates(index)] == [1000]
