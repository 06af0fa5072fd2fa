"""Cuts the editor's stream into messages."""

import re
from collections.abc import Iterator
from typing import BinaryIO

# As in HTTP, case and spaces are free. It is sought anywhere in a line, since a message of unknown length runs on into
# the header of the next.
CONTENT_LENGTH = re.compile(rb"content-length:[ \t]*(\d{1,9})\s*\Z", re.IGNORECASE)


def bodies(stream: BinaryIO) -> Iterator[bytes]:
    """The content of each message, until the stream ends."""
    length = None
    for line in stream:
        if header := CONTENT_LENGTH.search(line):
            length = int(header[1])
        elif length is not None and line.isspace():
            yield stream.read(length)
            length = None
