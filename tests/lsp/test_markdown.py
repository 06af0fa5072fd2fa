import random
import re
from html import unescape

import pyromark

from lexling_server.lsp.markdown import escape, to_plain_text

PIECES = [*"\\`*_[]()<>&~|#!-+=.:$", " ", "a", "1", "12", "&amp;", "<b>", "http://a.example", "語"]


def test_escaped_text_is_shown_as_it_is():
    chance = random.Random(0)
    for _ in range(2000):
        text = " ".join("".join(chance.choices(PIECES, k=chance.randint(1, 6))).split()) or "a"
        shown = re.fullmatch(r"<p>([^<]*)</p>\n", pyromark.html(escape(text)))
        assert shown, text
        assert unescape(shown[1]) == to_plain_text(escape(text)) == text


def test_line_breaks_and_control_characters_become_spaces():
    assert escape("a\n\n\x1b\u202eb") == "a b"
