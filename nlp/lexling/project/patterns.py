"""Patterns in the syntax of .gitignore, matched as git matches them: one path component at a time."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

_ANY_DEPTH = "**"
_CLASSES = {"digit": "0-9", "alpha": "a-zA-Z", "alnum": "0-9a-zA-Z", "xdigit": "0-9a-fA-F", "lower": "a-z"}
_CLASSES |= {"upper": "A-Z", "blank": " \t", "space": " \t-\r"}
_NOT_FNMATCH = re.compile(r"\\(.)|\[([!^]?+)(\]?+(?:\[:\w++:\]|\\.|[^\]\\]){0,200}+)\]")
_MEMBER = re.compile(r"\[:(\w++):\]|\\(.)")
_WILDCARD = re.compile(r"\[.*\]|[*?]")


class _Pattern(NamedTuple):
    negated: bool
    folders_only: bool
    globs: list[str]
    needle: str  # plain text that every match has in its name: testing it spares compiling most globs


def verdict(patterns: tuple[str, ...], parts: Sequence[str], is_folder: bool) -> bool | None:
    """True if the last pattern that matches this very path is plain, False if it begins with `!`; else None."""
    name = parts[-1]
    for negated, folders_only, globs, needle in _parsed(patterns):
        if needle in name and (is_folder or not folders_only) and _matches(globs, parts):
            return not negated
    return None


@lru_cache(maxsize=1024)
def _parsed(patterns: tuple[str, ...]) -> list[_Pattern]:
    """The last pattern first."""
    parsed = []
    for line in reversed(patterns):
        text = line.rstrip(" ")
        text += " " * (text.endswith("\\") and text != line)
        if body := "" if text.startswith("#") else text.removeprefix("!").removesuffix("/"):
            globs = _NOT_FNMATCH.sub(_translated, body).removeprefix("./").removeprefix("/").split("/")
            if "/" not in body:
                globs.insert(0, _ANY_DEPTH)
            if globs[-1] == _ANY_DEPTH:  # everything inside, but not the folder itself
                globs.append("*")
            needle = max(_WILDCARD.split(globs[-1]), key=len)
            parsed.append(_Pattern(text.startswith("!"), text.endswith("/"), globs, needle))
    return parsed


def _translated(match: re.Match[str]) -> str:
    if match[1] is None:
        # In fnmatch's sets nothing is escaped: a bracket stands for itself when first, and a hyphen when last.
        members = _MEMBER.sub(lambda member: _CLASSES.get(member[1]) or (member[2] or "").strip("]-"), match[3])
        first, last = "]" * ("\\]" in match[3]), "-" * ("\\-" in match[3])
        return f"[{'!' * bool(match[2])}{first}{members}{last}]"
    return f"[{match[1]}]" if match[1] in "*?[" else match[1]


def _matches(globs: Sequence[str], parts: Sequence[str]) -> bool:
    if not fnmatchcase(parts[-1], globs[-1]):
        return False
    reached = {0}  # the numbers of components that the globs so far can cover
    for glob in globs:
        if glob == _ANY_DEPTH:
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {n + 1 for n in reached if n < len(parts) and fnmatchcase(parts[n], glob)}
        if not reached:
            return False
    return len(parts) in reached
