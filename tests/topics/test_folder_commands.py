import pytest

import lexling as api
from command_line import lexling, write_files
from folder_samples import SUBJECTS, article, articles

NOTICE = "Before you upgrade the cluster, take a backup of every database and store it in another building.\n"
CHINESE = {
    "足球": "球员在比赛中进球，教练和球迷都为球队欢呼。",
    "银行": "银行提高了贷款利率，股票市场的投资者担心经济。",
}


def run(folder, *arguments, **options):
    outcome = lexling(*arguments, "--format", "json", cwd=folder, **options)
    assert (outcome.status, outcome.err) == (0, "")
    return outcome.json


def test_search_prints_paths_as_they_were_given(tmp_path):
    write_files(tmp_path, {"docs/a.md": "# Boats\n\nThe anchors hold.\n", "other/b.md": "An anchor."})
    (hit,) = run(tmp_path / "other", "search", "anchor", "../docs")
    assert (hit["path"].replace("\\", "/"), hit["line"], hit["text"]) == ("../docs/a.md", 3, "The anchors hold.")
    assert hit["score"] > 0


def test_search_reads_standard_input(tmp_path):
    assert [hit["path"] for hit in run(tmp_path, "search", "anchor", "-", stdin="An anchor.")] == ["-"]


def test_what_cannot_be_read_is_reported_every_time_and_the_rest_is_searched(tmp_path):
    write_files(tmp_path, {"good.md": "An anchor. " * 6000, "bad.md": b"caf\xe9"})
    for _ in range(2):
        outcome = lexling("search", "anchor", ".", "missing.md", cwd=tmp_path)
        assert outcome.status == 2
        assert outcome.out.startswith("good.md:1")
        assert "bad.md: not valid UTF-8" in outcome.err
        assert "missing.md: No such file" in outcome.err


def test_excluded_and_ignored_files_are_not_searched(tmp_path):
    texts = dict.fromkeys(["a.md", "old/b.md", "build/c.md"], "An anchor.")
    write_files(tmp_path, texts | {"lexling.toml": 'exclude = ["old"]', ".gitignore": "build/"})
    assert [hit["path"] for hit in run(tmp_path, "search", "anchor")] == ["a.md"]


def test_similar_gives_related_documents_and_duplicates(tmp_path):
    write_files(tmp_path, {"a.md": f"{article('sailing', 1)}\n{NOTICE}", "b.md": article("sailing", 2), "c.md": NOTICE})
    answer = run(tmp_path, "similar", "a.md")
    assert sorted(near["path"] for near in answer["related"]) == ["b.md", "c.md"]
    assert [(it["path"], it["line"]) for it in answer["duplicates"][0]["places"]] == [("a.md", 3), ("c.md", 1)]
    assert run(tmp_path, "similar", ".")["duplicates"] == answer["duplicates"]
    assert "Repeated 2 times, 100% the same\na.md:3\nc.md:1" in lexling("similar", "a.md", cwd=tmp_path).out


@pytest.mark.parametrize("each", [2, 10])
def test_topics_separate_subjects_and_never_change(tmp_path, each):
    write_files(tmp_path, articles(range(each)) | {"empty.md": ""})
    answer = run(tmp_path, "topics", "--count", 3)
    assert answer == run(tmp_path, "topics", "--count", 3, "software", "sailing", "cooking", "empty.md")
    for document in answer["documents"]:
        assert sum(document["weights"]) == pytest.approx(1, abs=0.01)
        if document["path"] != "empty.md":
            topic = answer["topics"][document["weights"].index(max(document["weights"]))]
            assert set(topic["words"]) <= set(SUBJECTS[document["path"][:-5]].split())


def test_the_sections_of_a_lone_file_have_topics(tmp_path):
    write_files(tmp_path, {"book.md": "".join(f"# Part\n\n{article(it, n, 9)}\n" for it in SUBJECTS for n in range(3))})
    topics = run(tmp_path, "topics", "--count", 3)["topics"]
    assert {name for it in topics for name, words in SUBJECTS.items() if it["words"][0] in words} == set(SUBJECTS)


def test_classify_names_the_words_that_decided(tmp_path):
    write_files(tmp_path, articles(range(3), "examples/") | {"examples/README.md": "Notes."})
    write_files(tmp_path, {"new.md": "Melt the butter in the oven.", "odd.md": "Zebras!"})
    new, odd = run(tmp_path, "classify", "--examples", "examples", "new.md", "odd.md")
    assert (new["label"], set(new["words"][:2])) == ("cooking", {"butter", "oven"})
    assert new["probability"] > 0.6
    assert (odd["probability"], odd["words"]) == (pytest.approx(1 / 3, abs=0.001), [])


def test_classify_is_not_swayed_by_the_number_of_examples(tmp_path):
    write_files(tmp_path, {f"examples/ham/{n}.md": article("sailing", n) for n in range(30)})
    write_files(tmp_path, {"examples/spam/1.md": article("cooking", 1), "a.md": article("cooking", 2)})
    write_files(tmp_path, {"b.md": article("sailing", 99)})
    assert [it["label"] for it in run(tmp_path, "classify", "--examples", "examples")] == ["spam", "ham"]


def test_many_documents_teach_each_other_unless_told_not_to(tmp_path):
    write_files(tmp_path, articles(range(2), "examples/") | {"docs/lone.md": "A spinnaker."})
    write_files(tmp_path, articles(range(20), "docs/") | {"docs/link.md": article("sailing", 7) + "A spinnaker."})

    def lone(*options):
        verdicts = run(tmp_path, "classify", "--examples", "examples", "docs", *options)
        return next(it for it in verdicts if it["path"].endswith("lone.md"))

    assert (lone()["label"], lone()["words"][0]) == ("sailing", "spinnaker")
    assert "spinnaker" not in lone("--alone")["words"]


def test_chinese_is_classified_and_has_topics(tmp_path):
    write_files(tmp_path, {f"examples/{label}/{n}.txt": text for label, text in CHINESE.items() for n in range(2)})
    write_files(tmp_path, {"new.txt": "投资者关心利率。"})
    assert run(tmp_path, "classify", "--examples", "examples", "new.txt")[0]["label"] == "银行"
    topics = run(tmp_path, "topics", "examples", "--count", 2)["topics"]
    assert sorted(("银行" in it["words"], "比赛" in it["words"]) for it in topics) == [(False, True), (True, False)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["search", "?!"], "the query has no words"),
        (["topics", "--count", "5"], "too little text for 5 topics"),
        (["topics", "--count", "500"], "from 1 to 100"),
        (["topics", "none"], "no documents in none"),
        (["classify", "--examples", "one", "a.md"], "at least two labels"),
        (["classify", "--examples", "a.md", "a.md"], "at least two labels"),
        (["classify", "--examples", "blank", "a.md"], "the examples of y have no words"),
        (["similar", "missing.md"], "missing.md: No such file"),
        (["report", "-o", "a.md"], "a.md is one of the documents"),
    ],
)
def test_bad_input_gets_one_clear_line(tmp_path, arguments, message):
    write_files(tmp_path, {"a.md": "An anchor.", "one/x/1.md": "A sail.", "none/x.bin": ""})
    write_files(tmp_path, {"blank/x/1.md": "A mast.", "blank/y/1.md": ""})
    outcome = lexling(*arguments, cwd=tmp_path)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


def test_the_python_api_gives_the_same_tools(tmp_path):
    write_files(tmp_path, articles(range(3), "examples/") | articles([7], "docs/"))
    write_files(tmp_path, {"docs/a.md": NOTICE, "docs/b.md": NOTICE, "docs/bad.md": b"\xff"})
    docs = api.Collection(tmp_path / "docs")
    assert (len(docs.paths), len(docs.problems)) == (5, 1)
    assert docs.search("backups")[0].path == docs.similar(tmp_path / "docs/b.md")[0].path == str(tmp_path / "docs/a.md")
    assert docs.duplicates() == docs.duplicates(tmp_path / "docs/a.md") != []
    assert len(docs.topics(2).topics) == 2
    assert [verdict.label for verdict in docs.classify(tmp_path / "examples")[2:]] == list(SUBJECTS)
    assert "<h1>docs</h1>" in docs.report()
    with pytest.raises(api.LexlingError, match="No such file"):
        api.Collection(tmp_path / "missing")
