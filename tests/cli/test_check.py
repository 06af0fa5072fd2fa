import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from command_line import lexling, write_files
from lexling.project import sources
from lexling_server.cli import inputs
from lexling_server.cli.checking import runner, workers

TYPO = "You will recieve a letter.\n"
CLEAN = "You will receive a letter.\n"


@pytest.fixture
def check(tmp_path):
    def run(files, *arguments, **options):
        write_files(tmp_path, files)
        return lexling("check", *arguments, cwd=tmp_path, **options)

    return run


def places(outcome):
    return [(found["path"], found["line"], found["column"], found["text"]) for found in outcome.json]


def test_the_exit_status_tells_clean_from_findings(check):
    assert check({"a.md": CLEAN}).status == 0
    assert check({}, "--format", "json").json == []
    assert check({"b.md": TYPO}).status == 1


def test_text_shows_the_line_and_the_suggestion(check):
    outcome = check({"a.md": f"# Title\n\n日本 {TYPO}"})
    headline, line, marker = outcome.out.splitlines()
    assert headline.startswith("a.md:3:13: warning: ")
    assert headline.endswith("[misspelling]")
    assert line == "    3 | 日本 You will recieve a letter."
    assert marker.startswith("      |               ^^^^^^^ receive")
    assert outcome.err.startswith("Checked 1 file: 1 finding.")


def test_an_endless_line_is_cut_around_the_finding(check):
    padding = "This is fine. " * 500
    line = check({"a.md": padding + TYPO.strip() + " " + padding}).out.splitlines()[1]
    assert "recieve" in line
    assert len(line) < 120


@pytest.mark.parametrize("format", ["text", "json", "github", "sarif"])
def test_no_text_can_steer_the_terminal(check, format):
    outcome = check({"\x1b[2J\u202e.txt": f"\x1b]0;x\x07 \x9b {TYPO}", "\x1b.md": b"\0"}, "--format", format)
    assert "recieve" in outcome.out
    assert not set("\x1b\x07\x9b\u202e") & set(outcome.out + outcome.err)


@pytest.mark.parametrize("text", ["One.\n\n", "\ufeffOne.\r\n\r\n", "One.\r\r", "One.\u2028\f\n\n"])
def test_positions_count_code_points_and_three_line_ends(check, text):
    [found] = check({"a.txt": f"{text}😀 {TYPO}"}, "--format", "json").json
    assert [found[key] for key in ("line", "column", "end_line", "end_column")] == [3, 12, 3, 19]


def test_paths_print_as_given_and_once(check):
    outcome = check({"d/a.md": TYPO, "d/b.md": TYPO}, "./d/b.md", "--format", "json", "d/", "d/a.md")
    assert [found["path"] for found in outcome.json] == ["./d/b.md", str(Path("d/a.md"))]


def test_standard_input_can_stand_for_a_file(check):
    assert places(check({}, "-", "--format", "json", stdin=TYPO)) == [("-", 1, 10, "recieve")]
    files = {"d/.lexling-words.txt": "recieve"}
    assert check(files, "--stdin-filename", "d/a.md", stdin=TYPO).status == 0
    assert check({}, "-", "--input-format", "latex", stdin=f"\\[{TYPO}\\]").status == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"\x89PNG\0\0", "binary"),
        (b"text\0", "binary"),
        (b"one\ncaf\xe9", "not valid UTF-8 (byte 0xe9 on line 2)"),
        ("text".encode("utf-16"), "UTF-16 text"),
        (b"x" * (sources.MOST_MEGABYTES * 2**20 + 1), "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_the_others_are_checked(check, content, cause):
    outcome = check({"b.md": TYPO} | ({"a.md": content} if content else {}), "a.md", "b.md", "--format", "json")
    assert (outcome.status, places(outcome)) == (2, [("b.md", 1, 10, "recieve")])
    assert outcome.err.startswith(f"lexling: a.md: {cause}")


def test_a_fault_in_one_file_spares_its_batch(check, monkeypatch):
    parse = inputs.Input.parse
    monkeypatch.setattr(inputs.Input, "parse", lambda item, text: 1 / 0 if item.name == "b.md" else parse(item, text))
    monkeypatch.delenv("LEXLING_DEBUG", raising=False)
    outcome = check({"a.md": TYPO, "b.md": TYPO, "c.ipynb": "not JSON", "d.md": TYPO}, "--format", "json")
    assert (outcome.status, [found["path"] for found in outcome.json]) == (2, ["a.md", "d.md"])
    assert [line.split(": ")[1] for line in outcome.err.splitlines()] == ["b.md", "c.ipynb"]


def test_a_broken_checker_is_reported_once(check, monkeypatch):
    monkeypatch.setattr("lexling.spelling.checker.Checker.check_many", lambda *_, **__: [][0])
    monkeypatch.delenv("LEXLING_DEBUG", raising=False)
    outcome = check({"a.md": TYPO, "b.md": TYPO})
    [line] = outcome.err.splitlines()
    assert (outcome.status, "reinstall Lexling" in line) == (2, True)


def test_settings_choose_files_formats_encodings_and_levels(check):
    settings = 'exclude = ["a.md"]\nencoding = "latin-1"\nformats = {"*.x" = "latex"}\nrules.misspelling = "error"'
    files = {"lexling.toml": settings, "a.md": TYPO, "b.x": f"\\[{TYPO}\\] Café. {TYPO}".encode("latin-1")}
    assert [(f["path"], f["line"], f["severity"]) for f in check(files, "--format", "json").json] == [
        ("b.x", 2, "error")
    ]
    named = check({}, "a.md")
    assert (named.status, named.err) == (0, "Checked 0 files (1 excluded by the settings): no findings.\n")
    assert check({}, "--rule", "misspelling=off").status == 0


def test_source_code_is_checked_when_named_or_included(check):
    assert check({"a.py": f"# {TYPO}"}).status == check({}, "a.py", "--only-included").status == 0
    assert check({}, "a.py").status == check({}, "--include", "*.py").status == 1


def test_wrong_settings_are_reported_once_and_checking_goes_on(check):
    outcome = check({"lexling.toml": "exlude = ['x']", "a.md": TYPO, "d/b.md": TYPO}, "--format", "json")
    assert (outcome.status, len(outcome.json)) == (2, 2)
    assert outcome.err == "lexling: lexling.toml: there is no setting 'exlude'; did you mean 'exclude'?\n"


def test_one_files_directives_do_not_reach_another(check):
    files = {
        "a.md": f"<!-- lexling: words Recieve -->\n\n{TYPO}",
        "b.md": TYPO,
        "c.md": f"<!-- lexling: off -->\n\n{TYPO}",
    }
    assert places(check(files, "--format", "json")) == [("b.md", 1, 10, "recieve")]


@pytest.mark.parametrize("method", sorted({workers.START_METHOD, "spawn"}))
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_workers_give_the_same_output(check, monkeypatch, method):
    files = {f"{n:02}.md": CLEAN * (n % 3) + TYPO for n in range(12)} | {"05.ipynb": "not JSON"}
    alone = check(files, "--jobs", "1")
    monkeypatch.setattr(workers, "START_METHOD", method)
    monkeypatch.setattr(runner, "BATCH_WEIGHT", 500)
    monkeypatch.setattr(runner, "WEIGHT_FOR_A_WORKER", 500)
    assert check({}, "--jobs", "2") == alone


def test_the_cache_follows_content_settings_and_words(check):
    def texts(files, *options):
        return [found["text"] for found in check(files, "--cache", "--format", "json", *options).json]

    assert texts({"a.md": CLEAN}) == []
    assert texts({"a.md": TYPO}) == texts({}) == ["recieve"]
    assert texts({}, "--rule", "misspelling=off") == []
    assert texts({".lexling-words.txt": "recieve"}) == []


def test_a_cached_run_prints_the_same_without_loading_the_checker(check, tmp_path):
    fresh = check({"a.md": TYPO, "b.rst": CLEAN}, "--cache")
    script = (
        "import sys; from lexling_server.cli.main import run; run(['check', '--cache']); print('numpy' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, check=True)
    assert done.stdout.decode() == f"{fresh.out}False\n"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.md", "b.rst"]


def test_a_damaged_or_unwritable_cache_changes_no_result(check):
    fresh = check({"a.md": TYPO}, "--cache", "--format", "json")
    home = Path(os.environ["XDG_CACHE_HOME"])
    [stored] = (home / "lexling/results").iterdir()
    stored.write_bytes(stored.read_bytes().replace(b"receive", b"deceive"))
    assert check({}, "--cache", "--format", "json") == fresh
    shutil.rmtree(home)
    home.write_text("")
    outcome = check({}, "--cache", "--format", "json")
    assert (outcome.status, json.loads(outcome.out)) == (1, fresh.json)
    assert "not saved" in outcome.err
