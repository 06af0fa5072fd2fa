"""Lines and columns as the command line counts them: from 1, in code points, with LF, CRLF and CR as line ends."""

from bisect import bisect_right
from io import StringIO
from itertools import accumulate


class Lines:
    def __init__(self, source: str) -> None:
        self._source = source
        self._starts = list(accumulate(map(len, StringIO(source, newline="")), initial=0))
        if source and source[-1] not in "\r\n":
            self._starts.pop()

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column."""
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def span(self, line: int) -> tuple[int, int]:
        """Where a line starts, and where the next one does. Past the last line, both are the end of the source."""
        starts = [*self._starts[line - 1 : line + 1], len(self._source), len(self._source)]
        return starts[0], starts[1]
