import pytest

from lexling.markup.reader import read_prose
from markup_samples import check


def test_sections_lists_and_listings():
    check(
        "rst",
        "=====\nTitle\n=====\n\nSub\n---\n\nterm\n   Definition here\n\n* one\n  two::\n\n      code\n\n  three\n"
        "* four::\n\n     code\n\n  five\n#. six\n\nText ::\n\n  code\n\n::\n\n  code\n\n>>> a\nb\n\nEnd",
        "Title ¦ Sub ¦ term ¦ Definition here ¦ one two: ¦ three ¦ four: ¦ five ¦ six ¦ Text ¦ End",
    )


def test_inline_markup_and_comments():
    check(
        "rst",
        "See `the site <http://a.b>`_, `Name here`_, word_, [1]_ [CIT]_ |sub| ``a``\\ s :math:`x` `dflt` "
        ":class:`Foo <a.Foo>` :term:`big cat` *em* **st** *args :download:`this file <a.py>` :abbr:`LIFO (last "
        "in)` `x`:code:\n\n.. [1] A note\n   goes on\n.. |sub| replace:: Its text\n.. _Name here: http://a\n"
        ".. comment\n   more\n\n   still\n\nEnd",
        "See the site, Name here, word, □ □ □s □ □ □ big cat em st *args this file LIFO (last in) □ ¦ "
        "A note goes on ¦ Its text ¦ End",
    )


def test_directives():
    check(
        "rst",
        ".. figure:: a.png\n   :alt: Alt text\n      more\n   :figclass: algn\n\n   Caption\n"
        ".. py:function:: f(a,\n      bcd)\n   :noindex:\n\n   Does it.\n\n   :param int a: The first\n"
        "      one.\n   :type a: strng\n   :returns: Nothing\n.. math::\n\n   abc\n.. epigraph::\n\n   Words\n"
        ".. note:: First\n   second\n.. deprecated:: 3.1 Use other\n.. versionadded:: 2\n   Fresh\n"
        ".. custom:: argval\n\n   Body\n.. admonition:: A title\n.. code-block:: c\n   :caption: The cap\n\n"
        "   int x;",
        "Alt text more ¦ Caption ¦ Does it. ¦ The first one. ¦ Nothing ¦ Words ¦ First second ¦ Use other ¦ "
        "Fresh ¦ Body ¦ A title ¦ The cap",
    )


def test_tables_and_other_lists():
    check(
        "rst",
        "+----+-----+\n| a b| c   |\n+====+=====+\n| d  | e   |\n+----+-----+\n\n===  ===\nyes  yes\n===  ===\n"
        "no   no\n\nf    g\n===  ===\n\n.. list-table:: Cap\n   :widths: 1 2\n\n   * - h\n     - i\n\n"
        "| line one\n| line two\n\n-v, --verbose  Say more\n--out=FILE     Write it\n\n:Author: Xyz\n"
        ":Status: Fine",
        "a b ¦ c ¦ d ¦ e ¦ yes ¦ yes ¦ no ¦ no ¦ f ¦ g ¦ Cap ¦ h ¦ i ¦ line one ¦ line two ¦ Say more ¦ "
        "Write it ¦ Fine",
    )


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (".. toctree::\n\n   The start <strt>\n   othr", "The start"),
        ("Run::\n\n$ mk\n$ ls\n\nBody", "Run: ¦ Body"),
        (".. tab-item:: Linux\n\nSee :meth:`the method <a.b>`", "Linux ¦ See the method"),
    ],
)
def test_rarer_constructs(source, expected):
    check("rst", source, expected)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_titles_take_their_levels_in_the_order_of_the_document(line_end):
    def levels(prose):
        return [paragraph.level for _, paragraph in prose.paragraphs() if paragraph.kind == "heading"]

    first, rest = "\ufeff===\nOne\n===\n\n", "Text.\n\n" * 9 + "Two\n===\n\nSub\n^^^\n\nLow\n---\n\nTwo\n===\n"
    whole = read_prose((first + rest).replace("\n", line_end), "rst")
    assert levels(whole) == [1, 2, 3, 4, 2]
    assert levels(read_prose(rest.replace("\n", line_end), "rst", whole)) == [1, 2, 3, 1]
