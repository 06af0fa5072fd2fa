"""Reads a small text, and checks that its line ends and a byte-order mark make no difference."""

from fuzz.markup import check_offsets
from lexling.markup.reader import read_prose


def paragraphs(source, format):
    """The text of each paragraph, with single spaces, and with □ for a placeholder."""
    prose = read_prose(source, format)
    check_offsets(prose)
    return [" ".join(paragraph.text.replace("\ufffc", "□").split()) for _, paragraph in prose.paragraphs()]


def check(format, source, expected):
    """`expected` holds the paragraphs, separated by ¦."""
    for variant in source, source + "\n", "\ufeff" + source.replace("\n", "\r\n"), source.replace("\n", "\r"):
        assert " ¦ ".join(paragraphs(variant, format)) == expected, repr(variant)
