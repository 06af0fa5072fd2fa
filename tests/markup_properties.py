"""What must hold of any text in any format. The seeded tests and the fuzzer share these checks."""

import json

from lexling.errors import LexlingError
from lexling.markup.directives import read_directives
from lexling.markup.edits import ignore_edits, is_plain
from lexling.markup.formats import DOCUMENT_FORMATS
from lexling.markup.reader import read_prose

FORMATS = (*DOCUMENT_FORMATS, "python", "javascript", "elixir", "rust", "java", "bash")

_COMMON = [
    "word",
    "Some words in a row",
    "x",
    " ",
    "  ",
    "    ",
    "\t",
    "\n",
    "\n",
    "\n\n",
    "\n\n",
    "\n  ",
    "\n    ",
    "\r\n",
]
_ODD = ["\r", "\0", "\ud800", "\ufeff", "\ufffc", "\u2028", "\x0c", "é", "𝕏", "lexling: off", "lexling: ignore-line"]
_MARKS = "[ ] ( ) { } < > ` `` * ** _ $ $$ \\ | \" ' : :: # - -- = + / ! @ ~ ^ & % , . ; 1. http://a.b/c &amp; &#0;"
_HTML = '<p> </p> <b> </b> <pre> </pre> <code> </code> <!-- --> <img·alt=" "> <a·title=\' <Tab <td> <h2> <? ?> <br/>'
_TEMPLATES = "{{ }} {% %} {{< >}} {%·highlight·%} {%·endhighlight·%} {#· #} ---¶title:· ¶---¶ +++"
_MARKDOWN = (
    f"{_HTML} {_TEMPLATES} ¶``` ¶```¶ ¶```` ¶~~~ {{note}} {{eval-rst}} {{code}} {{ref}}` ¶::: ¶>· ¶-· ¶#· ¶!!!· ¶|-|-| "
    "¶=== ]( ![ ^[ [^a] ¶[^a]:· ¶[a]:· [[ ]] {.a} \\( \\) \\begin{a} \\end{a} ¶:alt:· {/* */} ¶import·{ %% "
    "¶Title:·a¶b:· ¶%· ¶:::·a.b ¶export·const·"
)
_SOURCE = (
    '# // /// /* */ /** ¶·*· """ ¶""" @param @code @endcode {@link·a @doc· def·f(): Args: Parameters¶--- >>> ``` x:· '
    "noqa :a:`"
)
_VOCABULARY = {
    "markdown": _MARKDOWN,
    "mdx": _MARKDOWN,
    "notebook": _MARKDOWN,
    "html": f"{_HTML} {_TEMPLATES} <script> </script> ¶<div> <![CDATA[",
    "rst": (
        "¶..· note:: code:: toctree:: ¶~~~¶ image:: ¶···:alt:· :ref:` >` `_ [1]_ ¶===¶ ¶==··==¶ ¶+--+ ¶|· ¶*· ¶>>>· "
        "¶:a:· ¶-a··"
    ),
    "latex": (
        r"\begin{ \end{ \begin{align} \end{align} \begin{a} \begin{tabular} \begin{verbatim} \end{verbatim} \emph{ "
        r"\footnote{ \section{ \cite \href{ \a \a{ }{ \item \verb \url{ \def\a \newcommand{\a} \iffalse \fi \index{ "
        r"\' \c \ss \\ \[ \] \( \) '' \text{ \intertext{ \newenvironment{a} "
        r"\hypersetup{a= \newglossaryentry{a} description={ \caption[A·bc \text{a·bc} ¶<<>>= ¶@ \tikz"
    ),
    "text": "¶-· ¶>· ¶=== lexling:",
    "asciidoc": (
        "¶----¶ ¶////¶ ¶--¶ ¶[source]¶ ¶.A ¶=· ¶*· ¶|=== ¶a| ¶// ¶:description:· link:a[ footnote:[ image:a[ "
        '¶ifdef::a[ {a} {a}[ <<a, >> m| +++ ::¶ "` `" [[ ]] ((( a=b ---¶title:· ¶---¶'
    ),
    "org": (
        "¶*· ¶#+begin_src ¶#+end_src ¶#+title: ¶:PROPERTIES:¶ ¶:END: ¶#· ¶|· ¶-· [[a][ ]] [fn:: src_a{ cite: @@a: @@ "
        "@@comment: ¶\\begin{a} \\end{a} ·/ /· ·= =· :a:"
    ),
    "typst": '#let· #f( #f[ #emph[ #footnote[ #{ #( ``` // /* */ ¶=· ¶-· caption:· title:·" <a> ][ else -? #"',
    "commit": "¶#· ¶A-b:· ¶diff·--git· fix(a):· a:· ¶``` ¶-· Merge·branch",
}


def fragments(format):
    """Pieces of a format's markup. In the lists above, · is a space and ¶ a line break."""
    marks = f"{_MARKS} {_VOCABULARY.get(format, _SOURCE)}".split()
    return [*_COMMON * 4, *_ODD, *(mark.replace("·", " ").replace("¶", "\n") for mark in marks)]


def snapshot(prose):
    blocks = [(b.source, list(b.paragraphs), b.code, b.directives, b.unclosed) for b in prose.blocks]
    return list(prose.starts), blocks


def check_offsets(prose):
    assert "".join(block.source for block in prose.blocks) == prose.source
    for start, block in zip(prose.starts, prose.blocks, strict=True):
        assert block.source and prose.source.startswith(block.source, start)
        copied = set()
        for paragraph in block.paragraphs:
            assert paragraph.text and paragraph.text == paragraph.text.strip()
            text_ends = (*paragraph.text_starts[1:], len(paragraph.text))
            pieces = zip(paragraph.text_starts, text_ends, paragraph.source_starts, paragraph.source_ends, strict=True)
            reached = 0
            for text_start, text_end, first, last in pieces:
                assert text_start < text_end and reached <= first < last <= len(block.source)
                reached, text = last, paragraph.text[text_start:text_end]
                if len(text) == last - first:
                    for offset, character in enumerate(text, first):
                        if character.isalnum():
                            assert block.source[offset] == character and offset not in copied
                            copied.add(offset)
        for directive in block.directives:
            assert 0 <= directive.start < directive.end <= len(block.source)


def check_first_word(prose):
    """The first word maps there and back, and what is offered for it stays within the source."""
    for base, paragraph in prose.paragraphs():
        word = paragraph.text.split()[0]
        start, end = (base + offset for offset in paragraph.source_span(0, len(word)))
        if is_plain(prose, start, end) and prose.format in ("markdown", "rst", "text"):
            assert prose.source[start:end].split() == [word]
        for edit in ignore_edits(prose, start, end):
            assert 0 <= edit.start == edit.end <= len(prose.source)
        return


def check_versions(versions, format):
    """Read each version of a document after the one before it, and afresh."""
    previous = None
    for source in versions:
        try:
            previous = read_prose(source, format, previous)
        except LexlingError:
            continue
        check_offsets(previous)
        assert snapshot(previous) == snapshot(read_prose(source, format))
        read_directives(previous)
    if previous:
        check_first_word(previous)


def random_versions(choose, format, length=60, edits=4):
    """A text of random markup and its edited versions. `choose(n)` gives a number below n."""
    pieces = fragments(format)

    def text(count):
        return "".join(pieces[choose(len(pieces))] for _ in range(count))

    versions = [text(choose(length) + 1)]
    for _ in range(edits):
        start = choose(len(versions[-1]) + 1)
        versions.append(versions[-1][:start] + text(choose(3)) + versions[-1][start + choose(3) * choose(6) :])
    return [as_notebook(version) for version in versions] if format == "notebook" else versions


def as_notebook(*cells):
    return json.dumps(
        {"cells": [{"cell_type": "markdown", "source": cell.splitlines(True)} for cell in cells]}, indent=1
    )
