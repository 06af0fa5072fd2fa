"""Looks around in a text. Searches are remembered, so that openers that never close cost linear time."""

from typing import ClassVar

from lexling.markup.limits import MAX_MARKS, too_many_marks
from lexling.markup.patterns import BLANK_LINE, Match, compiled

_BRACKETS = {"{": "[{}]", "[": r"[\[\]]", "(": "[()]"}
_ESCAPE = r"\\."


class Cursor:
    """The lines of `text` end in LF alone. `unclosed` is set by a search that looked far ahead in vain."""

    not_brackets: ClassVar[dict[str, str]] = {}  # for an opening bracket, what hides its like, besides an escape

    def __init__(self, text: str) -> None:
        self.text = text
        self.unclosed = False
        self.horizon = len(text)  # how far ahead a closer may lie
        self._searches: dict[tuple[str, bool], tuple[int, int, Match | None]] = {}
        self._pairs: dict[int, int] = {}
        self._unpaired: dict[int, int] = {}

    def match(self, pattern: str, start: int, end: int | None = None) -> Match | None:
        return compiled(pattern).match(self.text, start, len(self.text) if end is None else end)

    def skip(self, pattern: str, start: int, end: int | None = None) -> int:
        """The end of the pattern's match at `start`, or `start`."""
        match = compiled(pattern).match(self.text, start, len(self.text) if end is None else end)
        return match.end() if match else start

    def line_end(self, position: int) -> int:
        end = self.text.find("\n", position)
        return len(self.text) if end < 0 else end

    def starts_line(self, position: int, lead: str = " \t") -> bool:
        return self.text[max(position - 100, 0) : position].rstrip(lead)[-1:] == "\n" or (
            position < 100 and not self.text[:position].strip(lead)
        )

    def search(self, pattern: str, start: int, end: int) -> Match | None:
        key = pattern, end == len(self.text)
        if last := self._searches.get(key):
            last_start, last_end, match = last
            if end == last_end and last_start <= start <= (match.start() if match else end):
                return match
        match = compiled(pattern).search(self.text, start, end)
        self._searches[key] = start, end, match
        return match

    def closer(self, pattern: str, start: int, opener: str = "") -> Match | None:
        """The end of a construct that may hold blank lines. The caller must read on to it.

        There is none if `opener` comes first, in a later paragraph: the closer then belongs to that one.
        """
        match = self.search(pattern, start, self.horizon)
        if match and opener and (blank := self.search(BLANK_LINE, start, match.start())):
            match = None if self.search(opener, blank.start(), match.start()) else match
        self.unclosed |= match is None
        return match

    def pair(self, start: int, end: int) -> int:
        """The position after the bracket that closes the one at `start`; 0 if there is none before `end`."""
        if start not in self._pairs and self._unpaired.get(start, 0) < end:
            opener, stack = self.text[start], []
            marks = f"{_BRACKETS[opener]}|{_ESCAPE}|{self.not_brackets.get(opener, '(?!)')}"
            for match in compiled(marks).finditer(self.text, start, end):
                if match[0] == opener:
                    stack.append(match.start())
                    if self._unpaired.get(match.start(), 0) >= end:
                        break
                    if len(stack) > MAX_MARKS:
                        raise too_many_marks()
                elif len(match[0]) == 1:
                    self._pairs[stack.pop()] = match.end()
                    if not stack:
                        break
            self._unpaired.update(dict.fromkeys(stack, end))
        after = self._pairs.get(start, 0)
        return after if after <= end else 0

    def far_pair(self, start: int) -> int:
        """Like `pair`, for brackets that may hold blank lines. The caller must read on to the result."""
        after = self.pair(start, self.horizon)
        self.unclosed |= not after
        return after
