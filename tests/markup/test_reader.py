import json

import pytest

from fuzz.markup import as_notebook
from lexling.errors import LexlingError, LimitError
from lexling.markup import limits
from lexling.markup.formats import FORMATS, format_of_language, format_of_path, is_document
from lexling.markup.reader import read_prose
from lexling.markup.scanner import PLACEHOLDER
from lexling.text import words
from markup_samples import paragraphs


@pytest.mark.parametrize("format", ["markdown", "rst", "latex", "text", "asciidoc", "org", "typst"])
def test_an_edit_keeps_the_distant_blocks(format):
    source = "".join(f"Paragraph number {number}.\n\n" for number in range(100))
    before = read_prose(source, format)
    after = read_prose(source.replace("number 50", "no. 50"), format, before)
    assert len(set(after.blocks) - set(before.blocks)) <= 6
    assert after.starts[-1] == before.starts[-1] - 3


def test_a_closer_typed_far_below_its_opener_is_noticed():
    source = "<!--\n\n" + "Some text.\n\n" * 20
    assert not list(read_prose(source + "-->", "markdown", read_prose(source, "markdown")).paragraphs())


@pytest.mark.parametrize(
    ("format", "source", "kinds"),
    [
        ("markdown", "## A\n\nb\n\n- c\n\n| d |", [("heading", 2), ("text", 0), ("item", 0), ("cell", 0)]),
        ("rst", "Aa\n--\n\nb\n\n* c", [("heading", 1), ("text", 0), ("item", 0)]),
        ("latex", "\\section{A} b \\item c", [("heading", 2), ("text", 0), ("item", 0)]),
        ("html", "<h3>A</h3>b<li>c<td>d", [("heading", 3), ("text", 0), ("item", 0), ("cell", 0)]),
        ("typst", "== A\nb\n- c", [("heading", 2), ("text", 0), ("item", 0)]),
    ],
)
def test_kinds_and_levels(format, source, kinds):
    assert [(paragraph.kind, paragraph.level) for _, paragraph in read_prose(source, format).paragraphs()] == kinds


def test_blocks_keep_their_code():
    prose = read_prose("Run `mkfs` now.\n\n```sh\nlsblk\n```\n", "markdown")
    assert [block.code.split() for block in prose.blocks] == [["mkfs"], ["lsblk"]]


def test_the_host_and_path_of_a_web_address_count_as_code():
    [block] = read_prose("See [a](https://example.org/name?q=1#part), [b](other.md).", "markdown").blocks
    assert block.code == "example.org/name"


def test_the_placeholder_is_the_tokenizers():
    assert PLACEHOLDER == words.PLACEHOLDER


def test_a_notebook_maps_through_its_escapes():
    source = as_notebook('A "café" 😀 for\ntwo `x`.\n\n# Title')
    assert paragraphs(source, "notebook") == ['A "café" 😀 for two □.', "Title"]
    _, paragraph = next(read_prose(source, "notebook").paragraphs())
    assert [source[slice(*paragraph.source_span(*span))] for span in [(3, 7), (15, 18)]] == ["caf\\u00e9", "two"]


def test_a_notebook_is_read_in_any_key_order_and_only_in_its_markdown_cells():
    cells = [
        {"source": "Kept", "metadata": {"source": "no"}, "cell_type": "markdown"},
        {"cell_type": "code", "source": ["no"], "outputs": [{"cell_type": "markdown", "source": "no"}]},
        {"cell_type": "raw", "source": ["no"]},
    ]
    assert paragraphs(json.dumps({"cells": cells}), "notebook") == ["Kept"]


@pytest.mark.parametrize("source", ['{"cells": [', "[" * 100_000])
def test_a_damaged_notebook_is_named(source):
    with pytest.raises(LexlingError, match="not valid JSON"):
        read_prose(source, "notebook")


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("text", " " * (limits.MAX_CHARACTERS + 1)),
        ("markdown", "a" * (limits.MAX_PARAGRAPH + 1)),
        ("markdown", "[" * (limits.MAX_MARKS + 1)),
        ("latex", "{a" * (limits.MAX_MARKS + 1)),
        ("notebook", as_notebook("é" * (limits.MAX_MARKS + 1))),
        ("markdown", "> " * 300 + "a"),
        ("markdown", "- " * 300 + "a"),
        ("latex", "\\footnote{" * 300 + "}" * 300),
        ("typst", "#f([" * 300 + "])" * 300),
        ("javascript", "a" * (limits.MAX_CODE_LINE + 1)),
    ],
    ids=lambda value: value[:10],
)
def test_limits(format, source):
    with pytest.raises(LimitError, match="limit"):
        read_prose(source, format)


@pytest.mark.parametrize(
    ("format", "piece"),
    [
        ("markdown", "["),
        ("markdown", "*a "),
        ("markdown", "<!--\n\n"),
        ("mdx", "{--"),
        ("rst", "-a  \n"),
        ("rst", "| "),
        ("latex", "\\begin{align}\n\n"),
        ("html", "\\{{<"),
        ("org", "_"),
        ("typst", "=" * 20),
        ("text", "\t" * 20),
    ],
)
def test_endless_openers_do_not_hide_the_next_paragraph(format, piece):
    """Each of these would take minutes if it were quadratic."""
    assert paragraphs(piece * 20_000 + "x\n\nThe end", format)[-1].endswith("The end")


def test_an_offset_is_located_in_its_own_paragraph_around_footnotes():
    source = "One\\footnote{Two} three\\footnote{Four} five \\item Six"
    prose = read_prose(source, "latex")
    found = [prose.locate(source.index(word)) for word in ("One", "Two", "three", "Four", "five", "Six")]
    assert [paragraph.text[at : at + 3] for _, paragraph, at in found] == ["One", "Two", "thr", "Fou", "fiv", "Six"]
    assert prose.locate(source.index("item")) is None


def test_formats_by_name():
    paths = ["a/B.MD", "x.py", ".git/COMMIT_EDITMSG", "notes.unheard", "CMakeLists.txt"]
    assert list(map(format_of_path, paths)) == ["markdown", "python", "commit", "text", "cmake"]
    assert list(map(format_of_language, ["restructuredtext", "gitcommit", "plaintext"])) == ["rst", "commit", None]
    walked = ["a.md", "README", "a.py", "a.bin", "requirements-dev.txt", ".lexling-words.txt"]
    assert list(filter(is_document, walked)) == ["a.md", "README"]
    with pytest.raises(LexlingError, match="unknown format"):
        read_prose("", "wordperfect")


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "notebook"])
def test_every_format_finds_a_directive_in_its_own_comment(format):
    source = "<?php\n" * (format == "php") + FORMATS[format].comment.replace("{}", "lexling: off") + "\n"
    assert [directive.name for block in read_prose(source, format).blocks for directive in block.directives] == ["off"]
