"""Messages on a stream of bytes, each after a header that gives its length."""

import re
import threading
from collections.abc import Callable, Iterator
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


class Writer:
    """Writes whole messages from any thread."""

    def __init__(self, stream: BinaryIO, on_broken: Callable[[], object] = lambda: None) -> None:
        self._on_broken = on_broken
        self._stream = stream
        self._lock = threading.Lock()

    def write(self, body: bytes) -> None:
        try:
            with self._lock:
                self._stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
                self._stream.flush()
        except OSError:
            self._on_broken()

    def close(self) -> None:
        """The stream closes with the process, so a job that ends late has somewhere to write."""
