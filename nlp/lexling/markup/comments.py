"""Finds the comments and docstrings of source code, with Pygments."""

from collections.abc import Iterator
from functools import cache
from time import thread_time

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String, _TokenType, is_token_subtype

from lexling.markup.doc_comments import DocComment
from lexling.markup.limits import check_lexing_time, check_source_code
from lexling.markup.patterns import Match, compiled
from lexling.markup.pod import Pod
from lexling.markup.scanner import Scanner

_NOT_COMMENTS = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
_BLOCK_OPENER = (
    r"""/\*[*!]*+<?|<!--|\(\*++|\{-\|?|--\[=*+\[|<#|#=(?!=)|#\||#\[=*+\[(?:\.rst:)?|=[a-z]++\d?|[rRuU]?(?:\"\"\"|''')"""
)
_BLOCK_CLOSER = r"""(?:\*{1,80}[/)]|-->|-\}|#?\]={0,80}+\]|#>|=#|\|#|=end|=cut|\"\"\"|''')\s*+\Z"""
_LINE_MARKS = r"""^[ \t]*+(?://++[!<]*+|#++[':!]?|--++(?: [|^])?|;++|%++|")"""
# Documentation that Pygments takes for an ordinary string.
_DOCSTRINGS = {
    "elixir": r'@(?:module|type)?doc (?:~[sS])?("""(?:[^"]|"(?!""))*+"""|"(?:[^"\\\n]|\\.)*+")',
    "julia": r'^("""(?:[^"]|"(?!""))*+"""|"[^"\n]++"(?=[ \t]*+\n\w))',
    "python": r"""(?<=[ \t]{2})("[^"\n]++"|'[^'\n]++')(?=[ \t]*+$)""",
}
_NESTING = ("dart", "rust", "scala", "swift")  # their comments may hold comments
_SIGNATURE = r"(?:\b(?:def|class) .*|^[ \t]*+\).*):[ \t]*+\n[ \t]++\Z"
# In the text of a JSX element, an apostrophe opens no string and an address no comment.
_JSX_TEXT = r"'(?<=\w')(?![^'\n]*+'[;,)]?[ \t]*+$)|//(?<=http://)|//(?<=https://)"
_MARGIN = r"^[ \t]*+\*++(?![^\s@])"


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language)


@cache
def _is_comment(kind: _TokenType) -> bool:
    return is_token_subtype(kind, String.Doc) or (is_token_subtype(kind, Comment) and kind not in _NOT_COMMENTS)


def _blank(match: Match) -> str:
    return compiled(r"\S").sub(" ", match[0])


class Comments(Scanner):
    """A string may open anywhere above a comment, so the whole file is one block."""

    def read_block(self, start: int) -> int:
        check_source_code(self.text)
        position = 0
        for first, last in self._comments():
            self.listing(position, first)
            position = last
            self._read_comment(first, last)
        return self.listing(position, len(self.text))

    def _comments(self) -> Iterator[tuple[int, int]]:
        """A run of line comments is one comment. So are the pieces into which a lexer cuts one."""
        start = end = 0
        for at, value in self._comment_tokens():
            if at < end or not self.text.startswith(value.rstrip("\n"), at):
                continue
            if start < end and self._continues(start, end, at):
                end = min(at + len(value), len(self.text))
                continue
            if start < end:
                yield start, end
            start, end = at, min(at + len(value), len(self.text))
        if start < end:
            yield start, end

    def _comment_tokens(self) -> Iterator[tuple[int, str]]:
        docstring, documented = _DOCSTRINGS.get(self.format), 0
        for at, kind, value in self._tokens():
            if at < documented:
                continue
            if _is_comment(kind):
                blank_lines = (
                    value.rfind("\n", 0, len(value.rstrip()) - len(value.strip())) + 1
                )  # Vim's lexer takes them
                yield at + blank_lines, value[blank_lines:]
            elif docstring and value[:1] in "\"'@" and (found := self.match(docstring, at)):
                documented = found.end()
                if self.format != "python" or self._follows_signature(at):
                    yield found.start(1), found[1]

    def _tokens(self) -> Iterator[tuple[int, _TokenType, str]]:
        """Where the text of a JSX element misleads the lexer, it starts again."""
        lexer, began, offset = _lexer(self.format), thread_time(), 0
        may_hold_jsx = self.format in ("javascript", "typescript")
        while True:
            for count, (at, kind, value) in enumerate(lexer.get_tokens_unprocessed(self.text[offset:] + "\n")):
                if count % 64 == 0:
                    check_lexing_time(thread_time() - began, len(self.text))
                if (
                    may_hold_jsx
                    and value[:1] in "'/"
                    and kind != String.Backtick
                    and self.match(_JSX_TEXT, offset + at)
                ):
                    offset += at + 1
                    break
                yield offset + at, kind, value
            else:
                return

    def _follows_signature(self, start: int) -> bool:
        return bool(self.search(_SIGNATURE, max(start - 300, 0), start))

    def _continues(self, start: int, end: int, at: int) -> bool:
        if self.match(_BLOCK_OPENER, start):
            is_open = self.format in _NESTING and self._is_nested(start, end)
            return at == end and (is_open or not self.search(_BLOCK_CLOSER, max(start + 2, end - 5), end))
        gap = self.text[end - 1 : at]
        if at == end and gap != "\n":
            return True
        if gap[1:].strip() or gap.count("\n") != 1 or self.match(_BLOCK_OPENER, at):
            return False
        return self._column(at) == self._column(start)

    def _is_nested(self, start: int, end: int) -> bool:
        return end - start < 10_000 and self.text.count("/*", start, end) > self.text.count("*/", start, end)

    def _column(self, position: int) -> int:
        floor = max(position - 200, 0)
        return position - max(self.text.rfind("\n", floor, position) + 1, floor)

    def _read_comment(self, start: int, end: int) -> None:
        text = self.text[start:end]
        if text.startswith("{-#") or self.match(r'\s*+import "C"', end):  # Haskell's pragmas, and C inside Go
            self.listing(start, end)
            return
        if self.format == "perl" and text.startswith("="):
            self.embed(Pod, text, start)
            return
        if self.format in _DOCSTRINGS and text[0] in "\"'" and text[0] != text[1:2]:
            text, margin = f" {text[1:-1]}", 1
        elif opener := compiled(_BLOCK_OPENER).match(text):
            if opener[0][-1] in "\"'" and self._is_argument(start):
                self.listing(start, end)
                return
            closer = compiled(_BLOCK_CLOSER).search(text, max(opener.end(), len(text) - 90))
            body = compiled(_MARGIN).sub(_blank, text[opener.end() : closer.start() if closer else len(text)])
            # A docstring's first line is as far in as its quotes.
            text, margin = " " * opener.end() + body, opener.end() if opener[0][-1] in "\"'" else 0
        elif compiled(_LINE_MARKS).match(text):
            text, margin = compiled(_LINE_MARKS).sub(_blank, text), 0
        else:  # such as the code under `#if 0`
            return
        if self.format == "python" and not self.text.startswith(("r", "R", "#"), start):
            text = compiled(r"\\[nt]").sub(_blank, text)
        column = self._column(start)
        self.embed(DocComment, " " * column + text[margin:], start + margin - column)

    def _is_argument(self, start: int) -> bool:
        """Pygments takes any long string that begins a line for a docstring."""
        return self.text[max(start - 200, 0) : start].rstrip().endswith(("(", ",", "[", "=", "\\", "+"))
