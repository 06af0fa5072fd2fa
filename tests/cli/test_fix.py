import json
import subprocess

import pytest

from command_line import lexling, write_files
from lexling.project import review
from lexling.spelling.findings import Finding
from lexling_server.cli.checking import runner

BEFORE = "\ufeff# Café\r\n\r\nYou will recieve a `recieved`.\r\n\r\nIt is definately here."
AFTER = "\ufeff# Café\r\n\r\nYou will receive a `recieved`.\r\n\r\nIt is definitely here."


def fixed(folder, text, *options, name="a.md", stdin=""):
    write_files(folder, {name: text})
    outcome = lexling("check", *options, cwd=folder, stdin=stdin)
    return (folder / name).read_bytes().decode(), outcome


def test_only_the_corrections_change(tmp_path):
    text, outcome = fixed(tmp_path, BEFORE, "--fix")
    assert (text, outcome.status, outcome.out) == (AFTER, 0, "")
    assert "made 2 corrections" in outcome.err


def test_what_is_left_is_reported_where_it_now_stands(tmp_path):
    text, outcome = fixed(tmp_path, "It is untill the *the* end.", "--fix", "--format", "json")
    assert (text, outcome.status) == ("It is until the *the* end.", 1)
    assert [(found["rule"], found["column"], found["sure"]) for found in outcome.json] == [("repeated-word", 13, False)]


@pytest.mark.parametrize(
    "border", ["{line}\n{bar}\n", "+-{bar}-+\n| {line} |\n+-{bar}-+\n", "{bar} =\n{line} x\n{bar} =\n"]
)
def test_restructuredtext_stays_aligned(tmp_path, border):
    line = "You will recieve it in a seperate envelope immediatly"
    before = border.format(line=line, bar=("-" if "+" in border else "=") * len(line))
    text, outcome = fixed(tmp_path, before, "--fix", name="a.rst")
    assert text == before.replace("recieve", "receive").replace("seperate", "separate")
    assert '"immediatly"' in outcome.out


def test_a_notebook_stays_json(tmp_path):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": ['"Café".\n', "You will recieve a letter."]}]
    notebook = json.dumps({"cells": cells, "nbformat": 4}, indent=1)
    assert fixed(tmp_path, notebook, "--fix", name="a.ipynb")[0] == notebook.replace("recieve", "receive")


@pytest.mark.parametrize("name", ["a.md", "two words/é.md", 'a "b"\t\\\n.md'])
def test_the_diff_is_a_patch_that_does_what_fix_does(tmp_path, name):
    text, outcome = fixed(tmp_path, BEFORE, "--diff", name=name)
    assert (text, outcome.status) == (BEFORE, 1)
    subprocess.run(["git", "apply"], input=outcome.out.encode(), cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / name).read_bytes().decode() == AFTER


def test_a_patch_holds_distant_corrections_and_joined_lines(tmp_path):
    before = "".join(f"Line {n} is in the\nthe box. You will recieve it.\n\n" + "Fine.\n\n" * n for n in range(8))
    _, outcome = fixed(tmp_path, before, "--diff")
    subprocess.run(["git", "apply"], input=outcome.out.encode(), cwd=tmp_path, check=True, capture_output=True)
    assert outcome.out.count("@@ -") > 1
    assert (tmp_path / "a.md").read_text() == fixed(tmp_path, before, "--fix")[0] != before


@pytest.mark.parametrize(("options", "expected"), [((), AFTER), (("--exclude", "a.md"), BEFORE)])
def test_standard_input_is_filtered(tmp_path, options, expected):
    assert lexling("check", "--fix", "--stdin-filename", "a.md", *options, stdin=BEFORE, cwd=tmp_path).out == expected
    assert not list(tmp_path.iterdir())


def test_nothing_is_fixed_under_broken_settings(tmp_path):
    write_files(tmp_path, {"lexling.toml": 'exlude = ["a.md"]'})
    text, outcome = fixed(tmp_path, BEFORE, "--fix")
    assert (text, outcome.status) == (BEFORE, 2)


@pytest.fixture
def never_sure(monkeypatch):
    """A checker that doubts every "teh" and "zorp", so that these tests do not depend on the model's confidence."""

    class Checker:
        def __init__(self, options, on_failure):
            self._doubted = {"teh", "zorp"} - options.words

        def check_many(self, proses):
            return [
                [
                    Finding(start, start + len(word), word, "misspelling", "Doubtful.", ("the", "ten"))
                    for start in range(len(prose.source))
                    for word in self._doubted
                    if prose.source.startswith(word, start)
                ]
                for prose in proses
            ]

    monkeypatch.setattr(review, "Checker", Checker)
    monkeypatch.setattr(runner, "_reviewer", review.Reviewer)


@pytest.mark.usefixtures("never_sure")
@pytest.mark.parametrize(
    ("answers", "expected", "status"),
    [
        ("1\nr zap\n2\n", "the zap\n\nten\n", 0),
        ("1!\n\n", "the zorp\n\nthe\n", 1),
        ("what?\n7\n2\nq\n1\n", "ten zorp\n\nteh\n", 1),
        ("1\n", "the zorp\n\nteh\n", 1),
        ("1\na\ni\n", "the zorp\n\nteh <!-- lexling: ignore-line -->\n", 0),
        ("i\n1\n", "teh zorp <!-- lexling: ignore-line -->\n\nthe\n", 0),
    ],
)
def test_interactive_does_as_it_is_told(tmp_path, answers, expected, status):
    text, outcome = fixed(tmp_path, "teh zorp\n\nteh\n", "--interactive", stdin=answers)
    assert (text, outcome.status) == (expected, status)


@pytest.mark.usefixtures("never_sure")
def test_an_added_word_is_not_asked_about_again(tmp_path):
    write_files(tmp_path, {"b.md": "zorp zorp"})
    _, outcome = fixed(tmp_path, "zorp zorp", "--interactive", stdin="a\n")
    assert (outcome.status, outcome.out.count("Doubtful")) == (0, 1)
    assert (tmp_path / ".lexling-words.txt").read_text() == "zorp\n"


@pytest.mark.parametrize(
    ("written", "suggestions"),
    [("the *the*", ["*the"]), ("*the* the", ["the*"]), ("the [the](a)", ["[the"]), ("*the* _the_", [])],
)
def test_a_suggestion_for_a_repeat_keeps_the_markup_inside_it(written, suggestions):
    [found] = lexling("check", "-", "--input-format", "md", "--format", "json", stdin=f"It is in {written} box.").json
    assert found["suggestions"] == suggestions


@pytest.mark.parametrize(
    ("name", "written", "suggestions"),
    [
        ("md", "[docu](a) mentation", []),
        ("md", "docu **mentation**", []),
        ("md", "docu\n*mentation*", []),
        ("md", "**docu**mentaton", []),
        ("tex", "docu \\emph{mentation}", []),
        ("md", "docu\n> mentation", ["documentation"]),
        ("md", "**docu mentation**", ["documentation"]),
    ],
)
def test_no_suggestion_breaks_markup(name, written, suggestions):
    text = f"{'> ' * ('>' in written)}Please read the {written} first."
    [found] = lexling("check", "-", "--input-format", name, "--format", "json", stdin=text).json
    assert (found["suggestions"][:1], found["sure"]) == (suggestions, False)


@pytest.mark.parametrize(
    ("options", "copies"), [(["--input-format", "ipynb"], 1), (["--dialect", "fr"], 1), ([], 2_000_000)]
)
def test_piped_text_that_cannot_be_checked_comes_back(options, copies):
    outcome = lexling("check", "--fix", "-", *options, stdin="{ recieve" * copies)
    assert (outcome.status, outcome.out == "{ recieve" * copies) == (2, True)


@pytest.mark.usefixtures("never_sure")
def test_a_typed_replacement_keeps_a_notebook_valid(tmp_path):
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": "teh"}]})
    text, _ = fixed(tmp_path, notebook, "--interactive", name="a.ipynb", stdin='r "a\\b"\n')
    assert json.loads(text)["cells"][0]["source"] == '"a\\b"'


def test_a_file_that_is_also_named_through_a_link_is_corrected_once(tmp_path):
    write_files(tmp_path, {"a.md": BEFORE})
    (tmp_path / "link.md").symlink_to("a.md")
    patch = lexling("check", "--diff", "link.md", "a.md", cwd=tmp_path).out
    assert [line for line in patch.splitlines() if line.startswith("+++")] == ["+++ b/a.md"]
    text, outcome = fixed(tmp_path, BEFORE, "--fix", "link.md", "a.md")
    assert (text, outcome.status) == (AFTER, 0)
