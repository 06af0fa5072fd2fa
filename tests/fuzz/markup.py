"""The scanners: exact offsets, and the same prose after an edit as afresh."""

import json
import re
from functools import cache

from fuzz.choices import pieces
from lexling.errors import LexlingError
from lexling.markup.directives import read_directives
from lexling.markup.edits import apply_edits, ignore_edits, is_plain, to_source
from lexling.markup.formats import DOCUMENT_FORMATS, FORMATS
from lexling.markup.reader import read_prose

_SOURCE_FORMATS = [name for name in FORMATS if name not in DOCUMENT_FORMATS]
_COMMON = pieces("word Some·words·in·a·row x · ·· ···· \t ¶ ¶ ¶¶ ¶¶ ¶·· ¶···· \r¶")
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
    "noqa :a:` ¶#· ¶//· ¶--· ¶;;· ¶%· (* *) {- -} --[[ ]] <!-- --> <# #> #= =# "
    "¶=pod¶ ¶=item· C< B< C<<· ¶=cut¶ <?php <<A¶ ¶A¶ ¶#if·0¶"
)
_JSON = pieces(r'" , : [ ] { } "," "cells": "source": null \" \\ \/ \n \r \u0041 \ud83d \ude00 ¶')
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
    "text": "¶-· ¶>· ¶=== lexling: ¶$·a make a-¶",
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


@cache
def fragments(format):
    return [*_COMMON * 4, *_ODD, *pieces(f"{_MARKS} {_VOCABULARY.get(format, _SOURCE)}")]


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
            parts = zip(paragraph.text_starts, text_ends, paragraph.source_starts, paragraph.source_ends, strict=True)
            reached = 0
            for text_start, text_end, first, last in parts:
                assert text_start < text_end and reached <= first < last <= len(block.source)
                reached, text = last, paragraph.text[text_start:text_end]
                if len(text) == last - first:
                    for offset, character in enumerate(text, first):
                        if character.isalnum():
                            assert block.source[offset] == character and offset not in copied
                            copied.add(offset)
        for directive in block.directives:
            assert 0 <= directive.start < directive.end <= len(block.source)


def _check_a_word(choices, prose):
    """A word maps there and back, and the comment that is offered to ignore it does that and no more."""
    if not (paragraphs := list(prose.paragraphs())):
        return
    base, paragraph = choices.pick(paragraphs)
    word = choices.pick(list(re.finditer(r"\S+", paragraph.text)))
    start, end = (base + offset for offset in paragraph.source_span(*word.span()))
    assert 0 <= start < end <= len(prose.source)
    if is_plain(prose, start, end):
        assert prose.source[start:end].strip() in (word[0], to_source(word[0], prose.format))
    if edits := ignore_edits(prose, start, end):
        assert all(0 <= edit.start == edit.end <= len(prose.source) for edit in edits)
        edited = read_prose(apply_edits(prose.source, edits), prose.format)
        shift = sum(len(edit.text) for edit in edits if edit.start <= start)
        assert read_directives(edited).silences(start + shift, end + shift)
        assert [it.text.split() for _, it in edited.paragraphs()] == [it.text.split() for _, it in paragraphs]


def check_document(choices, format):
    """Read each version of a document after the one before it, and afresh."""
    text, previous = choices.text(fragments(format), 120), None
    for _ in range(3):
        source = as_notebook(text) if format == "notebook" else text
        start, end = choices.span(text, 10)
        text = text[:start] + choices.text(fragments(format), 3) + text[end:]
        if format == "notebook" and choices.below(4) == 3:  # the JSON itself is edited
            start, end = choices.span(source, 10)
            source = source[:start] + choices.text(_JSON, 3) + source[end:]
        try:
            previous = read_prose(source, format, previous)
        except LexlingError:
            continue
        check_offsets(previous)
        assert snapshot(previous) == snapshot(read_prose(source, format))
        assert all(0 <= start <= end <= len(source) for start, end in read_directives(previous).silenced)
    if previous:
        _check_a_word(choices, previous)


def check_comments(choices):
    check_document(choices, choices.pick(_SOURCE_FORMATS))


def as_notebook(*cells):
    return json.dumps(
        {"cells": [{"cell_type": "markdown", "source": cell.splitlines(True)} for cell in cells]}, indent=1
    )
