"""Each target takes `Choices`, makes an input from them, and asserts its properties."""

from functools import partial

from fuzz import checking, hovers, markup, positions, projects, words
from lexling.markup.formats import DOCUMENT_FORMATS

TARGETS = {
    **{format: partial(markup.check_document, format=format) for format in DOCUMENT_FORMATS},
    "comments": markup.check_comments,
    "tokens": words.check_tokens,
    "segments": words.check_segments,
    "server-lines": positions.check_server_lines,
    "lines": positions.check_command_line_lines,
    "check": checking.check_command,
    "ignores": projects.check_ignores,
    "dictionaries": projects.check_dictionaries,
    "hovers": hovers.check_escaping,
}
MOST_BYTES = 256  # more than any target uses
