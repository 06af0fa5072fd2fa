"""Word lists: reading them, and changing them under a lock so that two processes lose no word."""

import os
import sys
from codecs import BOM_UTF8
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path

from lexling.errors import LexlingError
from lexling.project.places import shown
from lexling.project.sources import BYTE_ORDER_MARK, decode

PROJECT_DICTIONARY = ".lexling-words.txt"
_WINDOWS_LOCK_OFFSET = 2**30  # past any content, because a lock there also stops readers


def words_on_line(line: str) -> list[str]:
    """What a line of a plain, Vim or cSpell list accepts: not comments, `/flags`, `*` and `+`, or forbidden words."""
    line = line.replace(BYTE_ORDER_MARK, "")  # lists that were joined hold one where each began
    entry, _, flags = f" {line}".partition(" #")[0].strip().partition("/")
    if entry.startswith(("!", "#")) or "!" in flags:
        return []
    return [word for part in entry.split() if (word := part.strip("~*+,"))]


def parse_words(text: str) -> list[str]:
    return [word for line in text.splitlines() for word in words_on_line(line)]


def accepted_forms(words: Iterable[str]) -> frozenset[str]:
    """Entries as the checker compares them. It sees `x-ray` as two words, so the parts are accepted too."""
    from lexling.text.words import fold

    return frozenset(form for word in map(fold, words) for form in (word, *word.split("-")) if form)


def add_words(path: Path, words: Iterable[str]) -> list[str]:
    """Append the words that a dictionary lacks, creating it if need be, and return them."""
    from lexling.text.words import fold

    words = list(words)
    for word in words:
        if words_on_line(word) != [word] or not word.isprintable():
            raise LexlingError(
                f"{word!r} cannot be a dictionary entry: it must be one word, without marks such as + or /"
            )
    with _locked(path) as file:
        before = file.readall()
        known = set(map(fold, parse_words(decode(before, shown(path)))))
        new = list({key: word for word in words if (key := fold(word)) not in known}.values())
        line_end = b"\r\n" if b"\r\n" in before else b"\n"
        opening = line_end if new and before and not before.endswith(b"\n") else b""
        try:
            _write_all(file, opening + b"".join(word.encode() + line_end for word in new))
        except OSError:
            file.truncate(len(before))  # a full disk must not leave half a word
            raise
    return new


def remove_words(path: Path, words: Collection[str]) -> None:
    """Drop the lines that hold nothing but these entries. Every other line stays as it is."""
    with _locked(path) as file:
        before = file.readall()
        kept = [
            line
            for line in decode(before, shown(path)).splitlines(keepends=True)
            if not (entries := words_on_line(line)) or any(entry not in words for entry in entries)
        ]
        # In place, because the lock belongs to this file; it only shrinks, so it needs no free space.
        file.seek(0)
        _write_all(file, BOM_UTF8 * before.startswith(BOM_UTF8) + "".join(kept).encode())
        file.truncate()


def _write_all(file: FileIO, data: bytes) -> None:
    while data:
        data = data[file.write(data) :]


@contextmanager
def _locked(path: Path) -> Iterator[FileIO]:
    try:
        # A repository could ship its dictionary as a link to any file of the user's.
        if path.name == PROJECT_DICTIONARY and not _stays_inside(path):
            raise LexlingError(f"{shown(path)}: not changed, because it links to a place outside the project's files")
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileIO(path, "r+", opener=lambda name, flags: os.open(name, flags | os.O_CREAT, 0o666)) as file:
            _lock(file)
            yield file
    except OSError as error:
        raise LexlingError(f"cannot write {shown(path)}: {error.strerror}") from error


def _stays_inside(path: Path) -> bool:
    target, folder = Path(os.path.realpath(path)), Path(os.path.realpath(path.parent))
    return target.is_relative_to(folder) and ".git" not in target.relative_to(folder).parts


def _lock(file: FileIO) -> None:
    """Wait for sole use of the file. Closing it ends the lock."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(_WINDOWS_LOCK_OFFSET)
        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
        file.seek(0)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX)
