import json
import random
import select
import subprocess

import pytest

import lexling
from command_line import COMMAND
from command_line import lexling as run


def lines(text):
    result = run("analyze", "--lines", "--format", "json", stdin=text)
    assert (result.status, result.err) == (0, "")
    return [json.loads(line) for line in result.out.splitlines()]


def test_each_line_is_a_document():
    first, empty, french, chinese = lines(
        "I love Paris. It isn't big.\r\n\nJe suis très content de vous voir.\n我们在北京\n"
    )
    assert [it["language"] for it in (first, empty, french, chinese)] == ["en", "und", "fr", "zh"]
    assert "Paris" in first["keyphrases"]
    assert first["sentences"][0]["entities"] == [{"start": 7, "end": 12, "text": "Paris", "label": "LOC"}]
    negation = {"start": 19, "end": 22, "text": "n't", "lemma": "not", "upos": "PART", "xpos": "RB"}
    assert first["sentences"][1]["tokens"][2] == negation
    assert empty["sentences"] == []
    assert {token["upos"] for token in french["sentences"][0]["tokens"]} == {"X", "PUNCT"}
    assert [token["text"] for token in chinese["sentences"][0]["tokens"]] == ["我们", "在", "北京"]


def test_sentiment_is_each_lines_own():
    found = lines("This is wonderful, I love it!\n\nThis is awful, I hate it.\n")
    assert [it["sentiment"]["label"] for it in found] == ["positive", "neutral", "negative"]


def test_conllu():
    assert run("analyze", "--format", "conllu", stdin="Maria didn't sing or speak.").out.splitlines() == [
        "# newdoc",
        "# sent_id = 1-1",
        "# text = Maria didn't sing or speak.",
        "1\tMaria\tMaria\tPROPN\tNNP\t_\t4\tnsubj\t_\tNER=B-PER",
        "2\tdid\tdo\tAUX\tVBD\t_\t4\taux\t_\tSpaceAfter=No",
        "3\tn't\tnot\tPART\tRB\t_\t4\tadvmod\t_\t_",
        "4\tsing\tsing\tVERB\tVB\t_\t0\troot\t_\t_",
        "5\tor\tor\tCCONJ\tCC\t_\t6\tcc\t_\t_",
        "6\tspeak\tspeak\tVERB\tVB\t_\t4\tconj\t_\tSpaceAfter=No",
        "7\t.\t.\tPUNCT\t.\t_\t4\tpunct\t_\t_",
        "",
    ]


def test_the_table_and_tree_show_prose_alone(tmp_path):
    (tmp_path / "a.md").write_text("The *dog* ate `rm` \x1b.\n\n```\nhidden\n```\n", "utf-8")
    out = run("analyze", "a.md", cwd=tmp_path).out
    assert ["ate", "eat", "VERB", "VBD"] in [line.split() for line in out.splitlines()]
    assert "├─ NP (nsubj)  The dog" in out
    assert "hidden" not in out
    assert "\x1b" not in out


def test_json_has_trees_on_request():
    (sentence,) = run("analyze", "--format", "json", "--trees", stdin="Dogs bark.").json["sentences"]
    assert [(child["label"], child["role"]) for child in sentence["tree"]["children"]] == [
        ("NNS", "nsubj"),
        ("VBP", ""),
    ]


@pytest.mark.parametrize("arguments", [["missing.md"], ["."], ["--lines", "a.md"]])
def test_bad_paths_are_one_line_errors(tmp_path, arguments):
    result = run("analyze", *arguments, cwd=tmp_path)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert arguments[-1] in result.err


def test_python_offsets_are_in_the_source():
    source = "\ufeff# Trip\r\n\r\nWe flew to **New York** with `air`."
    analysis = lexling.analyze(source, "markdown", trees=True)
    assert [source[it.start : it.end] for it in analysis.entities] == ["New York"]
    assert [source[it.start : it.end] for it in analysis.tokens][:3] == ["Trip", "We", "flew"]
    assert analysis.sentences[1].text == "We flew to New York with air."
    assert analysis.sentences[1].tree.label == "S"


@pytest.mark.parametrize("seed", range(10))
def test_any_line_is_analysed_without_loss(seed):
    chance = random.Random(seed)
    parts = [
        *" .,'-$\ufffc\u0301😀\u200d",
        "Dr",
        "May",
        "2020",
        "n't",
        "東京",
        "Я",
        "İ",
        "x" * 200,
        " the ",
        "²",
        "٢٠٢٠",
    ]
    texts = ["".join(chance.choices(parts, k=chance.randrange(30))) for _ in range(15)]
    for text, found in zip(texts, lines("".join(f"{text}\n" for text in texts)), strict=True):
        tokens = [token for sentence in found["sentences"] for token in sentence["tokens"]]
        assert all(text[token["start"] : token["end"]] == token["text"] for token in tokens)
        assert "".join(token["text"] for token in tokens).replace(" ", "") == text.replace(" ", "")


def test_each_line_is_answered_before_the_next_is_sent():
    command = [*COMMAND, "analyze", "--lines", "--format", "json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"She left.\n")
        assert select.select([process.stdout], [], [], 60)[0]
        assert b"leave" in process.stdout.readline()


@pytest.mark.parametrize(
    ("format", "code"),
    [("markdown", "`a.b`"), ("markdown", "<kbd>a.b</kbd>"), ("rst", ":meth:`~.a.b`"), ("latex", r"\texttt{a.b}")],
)
def test_inline_code_is_quoted_without_its_markup(format, code):
    assert lexling.analyze(f"Call {code} now.", format).sentences[0].text == "Call a.b now."


def test_paragraphs_are_analysed_alike_alone_and_among_others():
    texts = [
        "# Lisbon",
        "# Release Notes",
        "Maria left.",
        "Das ist ein sehr schönes Haus und wir wohnen dort.",
        "# Bill",
        "# Paris",
        "私はパンを食べました。",
    ]

    def readings(text):
        return [(it.language, [token[2:] for token in it.tokens]) for it in lexling.analyze(text, "markdown").sentences]

    assert readings("\n\n".join(texts)) == [reading for text in texts for reading in readings(text)]
