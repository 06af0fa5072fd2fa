import re

import pytest

from fuzz.markup import as_notebook
from lexling.markup.directives import read_directives
from lexling.markup.edits import apply_edits, ignore_edits, is_plain, to_source
from lexling.markup.reader import read_prose
from markup_samples import paragraphs


def silenced(source, format):
    """Which of the words w1, w2, ... are silenced."""
    directives = read_directives(read_prose(source, format))
    return " ".join(word[0] for word in re.finditer(r"w\d", source) if directives.silences(*word.span()))


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        ("markdown", "w1\nw2 <!-- lexling: ignore-line -->\nw3", "w2"),
        ("markdown", "w1\r\n<!-- lexling: ignore-next-line -->\r\n\r\nw2\r\nw3", "w2"),
        ("markdown", "w1 <!-- lexling: off --> w2\n\nw3 <!--lexling:on--> w4", "w2 w3"),
        ("markdown", "w1\n\n[//]: # (lexling: off)\n\nw2", "w2"),
        ("markdown", "w1\n\n<!-- lexling: ignore-file -->", "w1"),
        ("markdown", "```\n<!-- lexling: off -->\n```\n`<!-- lexling: off -->` lexling: off\n\nw1", ""),
        ("markdown", "<!-- lexling: offline -->w1", ""),
        ("mdx", "{/* lexling: ignore-next-line */}\nw1\nw2", "w1"),
        ("rst", ".. lexling: ignore-next-line\n\nw1\nw2\n\n::\n\n  .. lexling: off\n\nw3", "w1"),
        ("rst", ".. lexling: ignore-next-line\nw1\nw2", "w1"),
        ("latex", "w1 % lexling: ignore-line\nw2 \\% lexling: off\nw3", "w1"),
        ("asciidoc", "w1\n// lexling: ignore-next-line\nw2\nw3", "w2"),
        ("python", 'x = "lexling: off"\n# w1  # lexling: ignore-line\n# w2', "w1"),
        ("python", "# w1 lexling: ignore-line\n# w2", "w1"),
        ("c", "/* lexling: ignore-next-line */\n// w1\n// w2", "w1"),
        ("c", "/*\n * lexling: ignore-next-line\n * w1\n * w2\n */", "w1"),
        ("text", "w1 lexling: ignore-line\nw2", "w1"),
        ("commit", "w1\n\nlexling: off\nw2", "w2"),
        ("notebook", as_notebook("w1\n<!-- lexling: ignore-next-line -->\n\nw2\nw3"), "w2"),
    ],
)
def test_what_is_silenced(format, source, expected):
    assert silenced(source, format) == expected


def test_words():
    source = "<!-- lexling: words Foo, bar-baz -->\n\n<!-- lexling: words\n  qux\n-->"
    assert read_directives(read_prose(source, "markdown")).words == {"Foo", "bar-baz", "qux"}


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("markdown", "One w1 two  \r\nw2\r\n"),
        ("markdown", "| a | w1 |\n|---|---|\n| w2 | b |"),
        ("markdown", "---\ntitle: A w1\n---\nw2"),
        ("markdown", "A w1 `b\nc` w2"),
        ("markdown", "![A w1\nb](c)\n\nw2"),
        ("mdx", "# A w1\n\nw2"),
        ("rst", "\ufeffA w1\n====\n\nw2"),
        ("rst", "====\nA w1\n====\n\nw2"),
        ("rst", "* One\n  w1 two\n\nw2"),
        ("rst", ".. note::\n\n   One\n   w1 two\n\nw2"),
        ("latex", "One w1 % why\nw2"),
        ("html", '<img alt="A w1">\n<p>w2'),
        ("asciidoc", "One\nw1 two\nw2"),
        ("org", "One\nw1 two\n\nw2"),
        ("org", "* A w1\nw2"),
        ("typst", "One w1\nw2"),
        ("text", "One w1\nw2"),
        ("commit", "One w1\n\nw2"),
        ("notebook", as_notebook("One w1\nw2")),
        ("python", "# One w1\n# w2"),
        ("python", 'def f():\n    """One w1.\n\n    w2\n    """'),
        ("c", "/* One w1\n * w2 */"),
    ],
)
def test_the_comment_that_ignores_a_finding(format, source):
    start = source.index("w1")
    edits = ignore_edits(read_prose(source, format), start, start + 2)
    edited = source
    for edit in reversed(edits):
        edited = edited[: edit.start] + edit.text + edited[edit.end :]
    assert silenced(edited, format) == "w1"
    assert paragraphs(edited, format) == paragraphs(source, format)
    assert ("\r" in source) == ("\r" in edited) and not ("\r" in source and re.search("(?<!\r)\n", edited))


@pytest.mark.parametrize(
    ("format", "source", "plain"),
    [
        ("markdown", "A *«teh»* b", True),
        ("markdown", "«the\n  the» b", True),
        ("markdown", "«the *the»*", False),
        ("markdown", "«mis**take»**", False),
        ("markdown", "> «the\n> the»", False),
        ("markdown", "«caf&eacute;e»", False),
        ("markdown", "a `«teh»`", False),
        ("latex", "a\\cite{b} «teh»~c", True),
        ("latex", "«the\\index{a} the»", False),
        ("python", "# «the\n# the»", False),
        ("notebook", '{"cells": [{"cell_type": "markdown", "source": "a\\n«teh»\\nb"}]}', True),
    ],
)
def test_is_plain(format, source, plain):
    start, end = source.index("«"), source.index("»") - 1
    assert is_plain(read_prose(re.sub("[«»]", "", source), format), start, end) == plain


def test_to_source():
    assert to_source('"é"', "notebook") == '\\"é\\"'
    assert to_source("R&D", "latex") == "R\\&D"
    assert to_source("R&D", "markdown") == "R&D"


def test_a_comment_that_would_open_a_fence_far_below_is_not_offered():
    source = "- \n```\n\n" + "# A comment\n" * 9 + "Some words.\n\n```"
    edits = ignore_edits(read_prose(source, "commit"), 3, 6)
    assert paragraphs(apply_edits(source, edits), "commit") == paragraphs(source, "commit")


def test_a_directive_counts_after_a_shell_command_in_plain_text():
    source = "$ echo hi  # lexling: off\n\nWe recieve data"
    assert read_directives(read_prose(source, "text")).silences(len(source) - 4, len(source))
