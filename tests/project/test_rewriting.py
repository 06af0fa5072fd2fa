import errno
import os
import random
import re

import pytest

from lexling.errors import LexlingError
from lexling.markup.edits import Edit, apply_edits
from lexling.project.fixes import same_fixes
from lexling.project.lines import Lines
from lexling.project.rewriting import encode_like, replace_content
from lexling.project.sources import decode
from lexling.spelling.findings import Finding


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.md").write_bytes(b"old")
    return tmp_path / "a.md"


def test_the_mode_and_links_stay(file):
    file.chmod(0o750)
    (link := file.with_name("link.md")).symlink_to(file.name)
    replace_content(link, "link.md", b"old", b"new")
    assert (file.read_bytes(), file.stat().st_mode & 0o777, link.is_symlink()) == (b"new", 0o750, True)
    assert sorted(os.listdir(file.parent)) == ["a.md", "link.md"]  # noqa: PTH208


def assert_left_alone(file, reason, before=b"old"):
    names = set(file.parent.iterdir())
    with pytest.raises(LexlingError, match=f"a.md: left alone, because .*{reason}"):
        replace_content(file, "a.md", before, b"new")
    assert (file.read_bytes(), set(file.parent.iterdir())) == (b"old", names)


def test_a_file_that_changed_is_left_alone(file):
    assert_left_alone(file, "changed", before=b"older")


def test_a_read_only_file_is_left_alone(file):
    file.chmod(0o444)
    assert_left_alone(file, "read-only")


def test_hard_links_are_not_parted(file):
    file.with_name("b.md").hardlink_to(file)
    assert_left_alone(file, "hard links")


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EACCES)])
def test_a_full_disk_or_a_file_held_open_loses_nothing(file, monkeypatch, call, code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, call, fail)
    assert_left_alone(file, os.strerror(code))


@pytest.mark.parametrize(
    ("setting", "actual", "mark"),
    [
        ("utf-8", "utf-8", "\ufeff"),
        ("utf-8-sig", "utf-8", ""),
        ("utf-8-sig", "utf-8", "\ufeff"),
        ("utf-16", "utf-16-le", "\ufeff"),
        ("utf-16", "utf-16-be", "\ufeff"),
        ("utf-16-be", "utf-16-be", "\ufeff"),
        ("cp1252", "cp1252", ""),
    ],
)
def test_the_encoding_and_its_mark_stay(setting, actual, mark):
    data = f"{mark}café teh\r\n".encode(actual)
    fixed = decode(data, "a", setting).replace("teh", "the")
    assert encode_like(data, fixed, "a", setting) == f"{mark}café the\r\n".encode(actual)


def test_a_correction_that_the_encoding_lacks_is_refused():
    with pytest.raises(LexlingError, match="cannot be written in ascii"):
        encode_like(b"naive", "naïve", "a", "ascii")


def test_every_occurrence_is_fixed_in_its_own_case():
    source = "Teh teh TEH adn"
    findings = [Finding(*match.span(), match[0], "misspelling", "", ()) for match in re.finditer(r"\w+", source)]
    assert apply_edits(source, same_fixes(findings, findings[0], "The")) == "The the THE adn"


def test_overlapping_edits_are_not_both_made():
    assert apply_edits("abcdef", [Edit(2, 5, "Y"), Edit(0, 3, "X"), Edit(5, 6, "Z")]) == "XdeZ"


def test_lines_end_only_at_lf_crlf_and_cr():
    for seed in range(100):
        pieces = random.Random(seed).choices(["a", "😀", "\n", "\r\n", "b\rb", "\u2028", "\f", "\x85"], k=seed % 9)
        lines = Lines("".join(pieces))
        for count in range(len(pieces) + 1):
            before = re.split(r"\r\n|\r|\n", prefix := "".join(pieces[:count]))
            assert lines.position(len(prefix)) == (len(before), len(before[-1]) + 1)
