import subprocess
import sys

import pytest

from lexling.errors import LexlingError
from lexling.project.dictionaries import PROJECT_DICTIONARY, accepted_forms, add_words, parse_words, remove_words


def test_vim_and_cspell_lists_work_as_they_are():
    vim = "/encoding=utf-8\n#undone\nkept/=\nrare/?\nbad/!\nregional/12\n"
    cspell = "# cspell-tools: keep-case\r\n!forbidden\r\n~loose\r\n*part*\r\nNew York  # a city\r\nC#\r\n\r\n"
    assert parse_words(vim + cspell) == ["kept", "rare", "regional", "loose", "part", "New", "York", "C#"]


def test_a_byte_order_mark_inside_joined_lists_hides_no_mark():
    assert parse_words("one\n\ufeff# names\n\ufeff!forbidden\n\ufefftwo") == ["one", "two"]


def test_the_parts_of_a_hyphenated_entry_are_accepted():
    assert accepted_forms(["Wi-Fi"]) == {"wi-fi", "wi", "fi"}


def test_adding_keeps_the_line_ends_and_adds_nothing_twice(tmp_path):
    path = tmp_path / PROJECT_DICTIONARY
    path.write_bytes(b"\xef\xbb\xbfone\r\ntwo")
    assert add_words(path, ["ONE", "drei", "drei", "cuatró"]) == ["drei", "cuatró"]
    assert path.read_bytes() == "\ufeffone\r\ntwo\r\ndrei\r\ncuatró\r\n".encode()


@pytest.mark.parametrize("word", ["", "two words", "a\nb", "#x", "a/b", "\x1b[2J", "\ud800"])
def test_only_single_words_are_added(tmp_path, word):
    with pytest.raises(LexlingError, match="one word"):
        add_words(tmp_path / PROJECT_DICTIONARY, [word])


def test_removing_keeps_every_other_line(tmp_path):
    path = tmp_path / PROJECT_DICTIONARY
    path.write_bytes(b"\xef\xbb\xbfgone\r\n# names\r\n\r\nkept gone\r\ngone/=  # why\r\nlast")
    remove_words(path, {"gone"})
    assert path.read_bytes() == b"\xef\xbb\xbf# names\r\n\r\nkept gone\r\nlast"


def test_removing_sees_the_lines_that_reading_sees(tmp_path):
    path = tmp_path / PROJECT_DICTIONARY
    path.write_text("gone/=\u2028kept\n# note\fgone\n", "utf-8")
    remove_words(path, {"gone"})
    assert parse_words(path.read_text("utf-8")) == ["kept"]


@pytest.mark.parametrize("target", ["../profile", ".git/config"])
def test_a_dictionary_that_links_out_of_the_project_is_not_written(tmp_path, target):
    (tmp_path / "project/.git").mkdir(parents=True)
    link = tmp_path / "project" / PROJECT_DICTIONARY
    link.symlink_to(target)
    with pytest.raises(LexlingError, match="outside the project"):
        add_words(link, ["word"])
    assert not link.exists()


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "home").write_text("")
    with pytest.raises(LexlingError, match=r"cannot write .*words\.txt"):
        add_words(tmp_path / "home/lexling/words.txt", ["word"])


def test_processes_that_write_at_once_lose_no_word(tmp_path):
    path = tmp_path / PROJECT_DICTIONARY
    script = """
import pathlib, sys
from lexling.project.dictionaries import add_words, remove_words
path, name = pathlib.Path(sys.argv[1]), sys.argv[2]
sys.stdin.read()
for n in range(40):
    add_words(path, [f"{name}{n}", f"shared{n}", f"brief{name}"])
    remove_words(path, {f"brief{name}"})
"""
    writers = [subprocess.Popen([sys.executable, "-c", script, path, name], stdin=subprocess.PIPE) for name in "abc"]
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    expected = [f"{name}{n}" for name in ("a", "b", "c", "shared") for n in range(40)]
    assert sorted(path.read_text().split()) == sorted(expected)
