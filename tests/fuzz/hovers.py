"""The writer's text stays text in a hover, as an independent Markdown parser reads it."""

import re
from html import unescape

import pyromark

from fuzz.choices import pieces
from lexling_server.lsp.markdown import escape, to_plain_text

_PIECES = [
    *"\\`*_[]()<>&~|#!-+=.:$@^'\"",
    *pieces("· ···· ¶ \t a 1 12 &amp; <b> http://a.example www.a 語 \x1b \u202e"),
]
_GITHUB = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_MATH
_UNSEEN = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def check_escaping(choices):
    text = choices.text(_PIECES, 12).encode(errors="replace").decode()
    if expected := _UNSEEN.sub(" ", text).strip():
        shown = re.fullmatch(r"<p>([^<]*)</p>\n", pyromark.html(escape(text), options=_GITHUB))
        assert shown and unescape(shown[1]) == to_plain_text(escape(text)).strip() == expected
