import pytest

from command_line import lexling, write_files
from lexling.project.places import user_dictionary

PAGE = "Start Zorblatt first. You will recieve a letter from Zorblatt’s server. You will recieve it from Quuxel.\n"


@pytest.fixture
def words(tmp_path):
    def run(files, *arguments):
        write_files(tmp_path, files)
        return lexling("words", *arguments, cwd=tmp_path)

    return run


def test_terms_are_kept_apart_from_typos(words):
    found = words({"a.md": PAGE, "d/b.md": PAGE.replace("Quuxel", "us")}, "--format", "json").json
    assert [(w["kind"], w["word"], w["occurrences"], w["files"], w["correction"]) for w in found] == [
        ("term", "Zorblatt", 4, 2, None),
        ("typo", "recieve", 4, 2, "receive"),
    ]


def test_the_printed_list_is_a_dictionary_of_the_terms(words):
    listed = words({"a.md": PAGE}).out
    assert [w["word"] for w in words({".lexling-words.txt": listed}, "--format", "json").json] == ["recieve"]


def test_accepted_terms_go_to_the_dictionary_that_governs_their_files(words, tmp_path):
    words({"a.md": PAGE, "d/b.md": PAGE.replace("Zorblatt", "Vrexium"), "d/.lexling-words.txt": "old"}, "--accept")
    assert (tmp_path / ".lexling-words.txt").read_text() == "Zorblatt\n"
    assert (tmp_path / "d/.lexling-words.txt").read_text() == "old\nVrexium\n"


def test_adding_to_the_users_dictionary(words, tmp_path):
    words({"a.md": PAGE}, "--user", "--add", "recieve")
    assert user_dictionary().read_text() == "recieve\n"
    assert lexling("check", cwd=tmp_path).status == 0


def test_pruning_keeps_whatever_any_file_uses(words, tmp_path):
    used = "# Ours\nzorblatt\nfrobnicate\nvrex-ium\nquuxel\n量子雲\n"
    files = {"d/a.md": "Zorblatt’s frobnicating vrex-ium is fine.\n\n新しい量子雲です。", "b.py": "# Ask Quuxel."}
    files[".lexling-words.txt"] = f"{used}unheard\nfin\n"
    assert words(files, "--prune", "--dry-run").out == words({}, "--prune", "d").out == "unheard\nfin\n"
    assert (tmp_path / ".lexling-words.txt").read_text("utf-8") == used


def test_nothing_is_pruned_if_a_file_cannot_be_read(words, tmp_path):
    assert words({"a.md": b"caf\xe9 zorblatt", ".lexling-words.txt": "zorblatt\n"}, "--prune").status == 2
    assert (tmp_path / ".lexling-words.txt").read_text() == "zorblatt\n"


def test_minified_code_does_not_stop_pruning(tmp_path):
    write_files(tmp_path, {".lexling-words.txt": "zorp\n", "a.md": "Fine.", "a.min.js": "a;" * 20_000})
    outcome = lexling("words", "--prune", cwd=tmp_path)
    assert (outcome.status, outcome.out) == (0, "zorp\n")
