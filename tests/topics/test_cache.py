import os
import random
import sys
import time
from pathlib import Path

import pytest

from command_line import lexling, write_files
from folder_samples import articles
from lexling.project.places import cache_folder
from lexling.topics import files, paging, storage


@pytest.fixture
def reads(tmp_path, monkeypatch):
    """The names of the files that are read, in a folder whose index is always cached."""
    names, read = [], files.Source.read
    monkeypatch.setattr(files, "CACHED_FROM_BYTES", 0)
    monkeypatch.setattr(files.Source, "read", lambda source: names.append(source.path.name) or read(source))
    write_files(tmp_path, {"a.md": "An anchor.", "b.md": "A bridge."})
    for path in tmp_path.iterdir():
        os.utime(path, (1000, 1000))
    return names


def found(folder, query, *options):
    outcome = lexling("search", query, "--format", "json", *options, cwd=folder)
    assert (outcome.status, outcome.err) == (0, "")
    return [hit["path"] for hit in outcome.json]


def cached():
    return list((cache_folder() / "index").iterdir())


def test_only_changed_files_are_read_again(tmp_path, reads):
    assert found(tmp_path, "anchor") == found(tmp_path, "anchor") == ["a.md"]
    assert reads == ["a.md", "b.md"]
    write_files(tmp_path, {"b.md": "A second anchor.", "c.md": "A third anchor."})
    (tmp_path / "a.md").unlink()
    assert sorted(found(tmp_path, "anchor")) == reads[2:] == ["b.md", "c.md"]
    assert found(tmp_path, "bridge") == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither a change time nor these permissions")
def test_the_cache_is_private_and_sees_an_edit_that_keeps_size_and_date(tmp_path, reads):
    found(tmp_path, "anchor")
    assert [oct(path.stat().st_mode)[-3:] for path in (cache_folder() / "index", *cached())] == ["700", "600"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.md", "b.md"]
    write_files(tmp_path, {"a.md": "An engine."})
    os.utime(tmp_path / "a.md", (1000, 1000))
    assert found(tmp_path, "engine") == ["a.md"]


def test_a_damaged_cache_is_rebuilt_silently(tmp_path, reads):
    found(tmp_path, "anchor")
    (path,), chance = cached(), random.Random(0)
    good = path.read_bytes()
    flips = [good[:at] + bytes([good[at] ^ 0x55]) + good[at + 1 :] for at in chance.sample(range(len(good)), 40)]
    for damaged in (b"", good[:-1], good[:30], good.replace(b"An anchor", b"An engine"), *flips):
        path.unlink()
        path.write_bytes(damaged)
        assert lexling("search", "anchor", cwd=tmp_path).out == "a.md:1\n  An anchor.\n"


def test_another_version_is_rebuilt(tmp_path, reads, monkeypatch):
    found(tmp_path, "anchor")
    monkeypatch.setattr(storage, "VERSION", "other")
    found(tmp_path, "anchor")
    assert len(reads) == 4


def test_a_cache_that_cannot_be_written_is_no_error(tmp_path, reads, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "a.md"))
    assert found(tmp_path, "anchor") == ["a.md"]


def test_a_cached_index_that_cannot_be_replaced_gives_way_to_a_newer_one(tmp_path, reads, monkeypatch):
    """As on Windows, while a program has it mapped."""
    found(tmp_path, "anchor")
    (held,), replace = cached(), Path.replace

    def replace_unless_held(source, target):
        if target == held:
            os.utime(held, (time.time() - 5,) * 2)
            raise PermissionError
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_unless_held)
    write_files(tmp_path, {"b.md": "An engine."})
    assert found(tmp_path, "engine") == found(tmp_path, "engine") == ["b.md"]
    assert (reads[2:], len(cached())) == (["b.md"], 2)


def test_no_cache_writes_nothing(tmp_path, reads):
    assert found(tmp_path, "anchor", "--no-cache") == ["a.md"]
    assert not cache_folder().exists()


def test_the_cache_does_not_grow_without_bound(tmp_path, reads, monkeypatch):
    monkeypatch.setattr(storage, "MOST_FILES", 2)
    write_files(tmp_path, articles([1]))
    for folder in (".", "cooking", "sailing", "software"):
        found(tmp_path / folder, "anchor")
    assert len(cached()) == 2


@pytest.mark.parametrize("limit", ["MOST_FILES", "MOST_MEGABYTES"])
def test_past_a_limit_nothing_is_read_and_it_says_so(tmp_path, reads, monkeypatch, limit):
    monkeypatch.setattr(files, limit, 0)
    outcome = lexling("search", "anchor", cwd=tmp_path)
    assert (outcome.status, reads) == (2, [])
    assert "too much to index: the limit is" in outcome.err


def test_a_new_chinese_term_in_the_dictionary_becomes_a_word_of_the_index(tmp_path, reads):
    write_files(tmp_path, {"zh.md": "我们的云雀平台很好。"})
    assert found(tmp_path, "云雀平台") == ["zh.md"]
    write_files(tmp_path, {".lexling-words.txt": "云雀平台\n"})
    (hit,) = lexling("search", "云雀平台", "--format", "json", cwd=tmp_path).json
    assert hit["matches"] == [[3, 7]]


def test_releasing_mapped_pages_loses_nothing(tmp_path, reads, monkeypatch):
    monkeypatch.setattr(paging, "REGION_BYTES", 16)
    write_files(tmp_path, articles(range(3)))
    assert found(tmp_path, "anchor oven") == found(tmp_path, "anchor oven") != []
