"""Patterns in the syntax of .gitignore, matched as git matches them: one path component at a time."""

import os
import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

_ANY_DEPTH = "**"
_CLASSES = {"alnum": "0-9a-zA-Z", "alpha": "a-zA-Z", "blank": r" \t", "cntrl": r"\0-\x1f\x7f", "digit": "0-9"}
_CLASSES |= {"graph": "!-~", "lower": "a-z", "print": " -~", "punct": r"!-/:-@\[-`{-~", "space": r" \t\n\r"}
_CLASSES |= {"upper": "A-Z", "xdigit": "0-9a-fA-F"}
_MEMBER = r"\[:([^\]]*):\]|\\?+(.)(?:-(?!\])\\?+(.))?"  # a class, or a character and the end of its range
_SET = rf"\[(?P<negated>[!^]?+)(?P<members>(?>{_MEMBER})(?:(?!\])(?:{_MEMBER}))*+)\]"
_TOKEN = rf"(?s)(?P<plain>[^\[\\*?/]++)|\*++|\\?/|\\(?P<escaped>.)|{_SET}|."
_NOTHING = "(?!)"


class _Pattern(NamedTuple):
    negated: bool
    folders_only: bool
    globs: list[str]  # a regular expression for each component, or _ANY_DEPTH
    needle: str  # plain text that every match has in its name: testing it spares compiling most globs


class Patterns:
    def __init__(self, lines: Iterable[str], strict: bool = False) -> None:
        """A malformed pattern matches nothing if `strict`; else its stray mark stands for itself."""
        self._last_first = list(filter(None, (_parsed(line, strict) for line in lines)))[::-1]

    def verdict(self, parts: Sequence[str], is_folder: bool) -> bool | None:
        """True if the last pattern that matches this very path is plain, False if it begins with `!`; else None."""
        if not "".join(parts).isascii():
            parts = list(map(self._spelled, parts))
        name = parts[-1]
        for negated, folders_only, globs, needle in self._last_first:
            if needle in name and (is_folder or not folders_only) and _matches(globs, parts):
                return not negated
        return None

    def _spelled(self, name: str) -> str:
        return normalize("NFC", name)


class IgnoreFile(Patterns):
    """To git a name is bytes, so `?` stands for one byte. Latin-1 gives each byte a character."""

    def __init__(self, data: bytes) -> None:
        lines = data.removeprefix(BOM_UTF8).decode("latin-1").split("\n")
        super().__init__((line.removesuffix("\r").partition("\0")[0] for line in lines), strict=True)

    def _spelled(self, name: str) -> str:
        return os.fsencode(super()._spelled(name) if sys.platform == "darwin" else name).decode("latin-1")


@lru_cache(maxsize=1024)
def setting_patterns(lines: tuple[str, ...]) -> Patterns:
    """Unlike git, a setting takes `./docs` for `/docs`."""
    return Patterns(re.sub(r"^(!?)\./", r"\1/", normalize("NFC", line)) for line in lines)


def _parsed(line: str, strict: bool) -> _Pattern | None:
    text = line.rstrip(" ")
    if text != line and (len(text) - len(text.rstrip("\\"))) % 2:
        text += " "
    if text.startswith("#") or not (body := text.removeprefix("!").removesuffix("/")):
        return None
    components: list[list[re.Match[str]]] = [[]]
    for token in re.finditer(_TOKEN, body.removeprefix("/")):
        if strict and token[0] in ("[", "\\"):  # a set that never closes, or nothing to escape
            return None
        if token[0] in ("/", "\\/"):
            components.append([])
        else:
            components[-1].append(token)
    globs = [_ANY_DEPTH] * ("/" not in body) + list(map(_glob, components))
    if globs[-1] == _ANY_DEPTH:  # everything inside, but not the folder itself
        globs.append(".*")
    needle = max((token["plain"] or "" for token in components[-1]), key=len, default="")
    return _Pattern(text.startswith("!"), text.endswith("/"), globs, needle)


def _glob(tokens: Sequence[re.Match[str]]) -> str:
    if len(tokens) == 1 and tokens[0][0].startswith(_ANY_DEPTH):
        return _ANY_DEPTH
    between_stars = [""]
    for token in tokens:
        if token[0][0] == "*":
            between_stars.append("")
        elif token["members"]:
            between_stars[-1] += _set(token["members"], bool(token["negated"]))
        else:
            between_stars[-1] += "." if token[0] == "?" else re.escape(token["escaped"] or token[0])
    first, *later = between_stars
    # The first place at which a middle part fits is as good as any, so nothing is tried twice.
    return "".join([first, *(f"(?>.*?{part})" for part in later[:-1]), *(f".*{part}" for part in later[-1:])])


def _set(members: str, negated: bool) -> str:
    ranges = []
    for name, first, last in re.findall(f"(?s){_MEMBER}", members):
        if not first and name not in _CLASSES:
            return _NOTHING
        ranges.append(f"{re.escape(first)}-{re.escape(max(first, last))}" if first else _CLASSES[name])
    return f"[{'^' * negated}{''.join(ranges)}]"


@lru_cache(maxsize=4096)
def _compiled(glob: str) -> re.Pattern[str]:
    return re.compile(glob, re.DOTALL)


def _matches(globs: Sequence[str], parts: Sequence[str]) -> bool:
    if not _compiled(globs[-1]).fullmatch(parts[-1]):
        return False
    reached = {0}  # the numbers of components that the globs so far can cover
    for glob in globs:
        if glob == _ANY_DEPTH:
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {n + 1 for n in reached if n < len(parts) and _compiled(glob).fullmatch(parts[n])}
        if not reached:
            return False
    return len(parts) in reached
