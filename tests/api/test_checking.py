import subprocess
import sys

import pytest

import lexling
from command_line import lexling as command
from command_line import write_files


def test_importing_loads_nothing():
    script = "import sys, lexling; print([name for name in sys.modules if name.startswith(('lexling.', 'numpy'))])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_every_export_exists():
    assert all(getattr(lexling, name).__name__ == name for name in dir(lexling))
    assert not hasattr(lexling, "chekc")


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_offsets_index_the_text_that_was_given(mark):
    text = f"{mark}😀 You will recieve a letter."
    [issue] = lexling.check(text)
    assert (text[issue.start : issue.end], issue.line, issue.column) == ("recieve", 1, 12)
    assert (issue.rule, issue.severity, issue.suggestions[0]) == ("misspelling", "warning", "receive")


def test_the_format_is_given_or_follows_the_path():
    text = "Hello.\n\n```\nYou will recieve a letter.\n```\n"
    assert lexling.check(text, "markdown") == lexling.check(text, path="a.md") == []
    assert lexling.check("You will recieve it. % ok", "text")
    with pytest.raises(lexling.LexlingError, match="did you mean 'markdown'"):
        lexling.check(text, "markdwon")


def test_settings_are_those_of_the_file():
    assert lexling.check("You will recieve a letter.", settings={"words": ["Recieve"]}) == []
    [issue] = lexling.check("Pick a colour for the wall.", settings={"dialect": "en-US"})
    assert (issue.rule, issue.suggestions[0]) == ("dialect", "color")


def test_fixing_keeps_the_rest():
    assert lexling.fix("\ufeffYou will *recieve* a letter.\r\n", "markdown") == "\ufeffYou will *receive* a letter.\r\n"


def test_the_command_line_reports_the_same(tmp_path):
    text = "You will recieve the the letter.\n\nIt is definately here. <!-- lexling: ignore-line -->\n\nIt is seperate."
    write_files(
        tmp_path, {"lexling.toml": 'rules.repeated-word = "error"', ".lexling-words.txt": "seperate", "a.md": text}
    )
    issues = lexling.check_file(tmp_path / "a.md")
    assert [(issue.text, issue.severity) for issue in issues] == [("recieve", "warning"), ("the the", "error")]
    expected = [{"path": "a.md", **issue._asdict(), "suggestions": list(issue.suggestions)} for issue in issues]
    assert command("check", "--format", "json", cwd=tmp_path).json == expected


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(lexling.LexlingError, match=r"gone\.md: No such file"):
        lexling.check_file(tmp_path / "gone.md")
