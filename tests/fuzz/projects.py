"""A project's own files: ignore files against git itself, and dictionaries."""

import os
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from command_line import write_files
from fuzz.choices import pieces
from lexling.errors import LexlingError
from lexling.project.dictionaries import add_words, parse_words, remove_words
from lexling.project.discovery import discover
from lexling.project.projects import Projects
from lexling.project.sources import read_text
from lexling.text.words import fold

_FOLDERS = pieces("a/ b/ a/b/ a/a/ b/a/b/ é/ [/ a·/ -/")
_NAMES = pieces("a b ab é 語 1 A - ] [ ! # ^ : ·")
_GLOBS = pieces(
    "a a b b .md .md * * * ? ? / / / /**/ ¶**/ /**¶ ¶ ¶ ¶ ¶! ¶! [ [ ] ] [! [^ - \\ \\ · # . ./ é 語 1 A : [: :] "
    "[:alpha:] [:punct:] [:space:] [:upper:] [:no:] [a-b] [b-a] \r \ufeff \0 ].md¶ *¶ ¶*[ ]*¶"
)
_ENTRIES = pieces("a B word é e\u0301 İ ¶ ¶ ¶ \r¶ \r · \t # ·# / /! ! ~ * + , - ' \ufeff \u2028 \x85 \f \u00ad \0")


@cache
def scratch_folder(purpose):
    """It lasts as long as the process."""
    return TemporaryDirectory(prefix=f"lexling-{purpose}-")


@cache
def _repository():
    root = Path(scratch_folder("ignores").name)
    write_files(root, {f"{folder}{name}.md": "" for folder in ("", *_FOLDERS[:2]) for name in _NAMES})
    write_files(root, {f"{folder}a.md": "" for folder in _FOLDERS})
    subprocess.run(["git", "init", "-q", root], check=True)
    return root


def check_ignores(choices):
    root = _repository()
    ignores = {f"{folder}.gitignore": choices.text(_GLOBS, 16).encode(errors="replace") for folder in ("", "a/")}
    if any(_gits_differ(line) for text in ignores.values() for line in text.split(b"\n")):
        return
    write_files(root, ignores)
    command = ["git", "-c", "core.ignorecase=false", "ls-files", "-oz", "--exclude-per-directory=.gitignore", "*.md"]
    listed = os.fsdecode(subprocess.check_output(command, cwd=root)).split("\0")[:-1]
    assert {path.relative_to(root).as_posix() for path in discover(root, Projects(), print)} == set(listed), ignores


def _gits_differ(pattern):
    """Against their manual, some versions of git let `a**/b` reach into folders."""
    before, stars, _ = pattern.partition(b"**")
    return bool(stars) and b"/" in pattern and before.removeprefix(b"!")[-1:] not in b"/"


def check_dictionaries(choices):
    path = Path(scratch_folder("words").name, "words.txt")
    path.write_bytes(before := choices.text(_ENTRIES, 20).encode(errors="surrogatepass"))
    words = [choices.text(_ENTRIES[:6] * 6 + _ENTRIES, 3) for _ in range(choices.below(3))]
    try:
        entries = parse_words(read_text(path, "words"))
        added = add_words(path, words)
    except LexlingError:
        assert path.read_bytes() == before
        return
    assert path.read_bytes().startswith(before) and parse_words(read_text(path, "words")) == entries + added
    assert set(map(fold, words)) <= set(map(fold, entries + added)) and not add_words(path, words)
    unwanted = {entry for entry in entries + added if choices.below(4)}
    remove_words(path, unwanted)
    left = parse_words(read_text(path, "words"))
    assert [word for word in left if word not in unwanted] == [word for word in entries + added if word not in unwanted]
    assert not left or not unwanted.issuperset(entries + added)
