"""Finds the arguments that follow a LaTeX command."""

from lexling.markup.scanner import Scanner

GAP = r"[ \t]*+(?:%.*+)?\n?[ \t]*+"
_LONG_SETTINGS = r"\{(?:\s|%.*+)*+[\w /.-]{1,40}+="
TITLE = r"\[(?![^\[\]=$]*+=|(?:[a-zH!\\]|,\s*+)*+\])"


class ArgumentScanner(Scanner):
    def skip_options(self, position: int) -> int:
        """Past a star, optional arguments and slide overlays."""
        position = self.skip(r"\*?+(?:<[\d+.][^<>\s]*+>)?", position, self.end)
        while self.text.startswith("[", position, self.end) and (after := self.pair(position, self.end)):
            position = after
        return position

    def argument(self, position: int) -> tuple[int, int] | None:
        """The next argument, with its braces."""
        start = position
        if not self.text.startswith("{", start, self.end):
            for _ in ("before the options", "after them"):
                start = self.skip(GAP, self.skip_options(start), self.end)
        if not self.text.startswith("{", start, self.end):
            return None
        end = self.skip(r"\{[^{}\\]*+\}", start, self.end)
        end = end if end > start else self.group_end(start)
        return (start, end) if end else None

    def group_end(self, start: int) -> int:
        """The end of a group in this paragraph, or of a list of settings, which may hold blank lines."""
        return self.pair(start, self.end) or (
            self.far_pair(start) if self.match(_LONG_SETTINGS, start, self.end) else 0
        )

    def read_options(self, position: int, sign_of_prose: str) -> int:
        """Short titles, and the notes of a citation, are prose. Returns the end of the last such option."""
        read, position = position, self.skip(r"\*", position, self.end)
        while self.text.startswith("[", position, self.end) and (after := self.pair(position, self.end)):
            if self.match(TITLE, position, after) and self.search(sign_of_prose, position, after):
                self.aside(position + 1, after - 1)
                read = after
            position = after
        return read

    def skip_adjacent_arguments(self, position: int) -> int:
        while self.text.startswith(("{", "["), position, self.end) and (after := self.group_end(position)):
            position = after
        return position
