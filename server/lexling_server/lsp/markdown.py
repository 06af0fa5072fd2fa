"""Markdown for hovers, in which the writer's text stays text."""

import re

SPECIAL = re.compile(r"[\\`*_\[\]<>&~|#$@]|(?<=\w):(?=//)|(?<=www)\.|(?:^|(?<=^ ))[-+=]", re.IGNORECASE)
LIST_NUMBER = re.compile(r"^ ?\d+(?=[.)])")
INVISIBLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
MARKUP = re.compile(r"\\([!-/:-@\[-`{-~])|[*`]| +$", re.MULTILINE)


def escape(text: str) -> str:
    """Markdown that shows this text on one line, with no markup, link or control character in it."""
    return LIST_NUMBER.sub(r"\g<0>\\", SPECIAL.sub(r"\\\g<0>", INVISIBLE.sub(" ", text)))


def to_plain_text(markdown: str) -> str:
    """For clients that show no Markdown. Knows emphasis by `*`, code by backticks, and what `escape` adds."""
    return MARKUP.sub(r"\1", markdown)
