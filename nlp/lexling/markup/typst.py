"""Typst. Markup holds code after `#`, and code holds markup in square brackets."""

from re import escape
from typing import ClassVar

from lexling.markup import inline
from lexling.markup.patterns import BLANK_LINES, Match, compiled, names
from lexling.markup.scanner import PLACEHOLDER, Rules, Scanner

_STRING = r'"(?<!\\")(?:[^"\\\n]|\\.)*+"'
_NAME = r"[^\W\d]\w*+(?:-\w++)*+"
# Code that has not closed its brackets is taken to end before an unindented line that does not look like code.
_CODE_MARK = rf"{_STRING}|//.*+|/\*|`++|\$|[(){{}}\[\];]|\n(?:[ \t]*+\n(?=[^\s\d\"$()\[}}a-z]))?"
_PROSE_ARGUMENT = (
    r"\b(?:(?:title|subtitle|caption|alt|abstract|description|summary):"
    r"|(?:emph|footnote|heading|highlight|quote|smallcaps|strong|text|underline)\()\s*+\Z"
)
_CODE_ARGUMENT = r"\b(?:raw|regex|eval|bytes|image|read)\(\s*+\Z"
_COMMENT_END = r"/\*(?:[^*/]|\*(?!/)|/(?!\*)){0,2000}+\*/|\*/"  # or a comment inside the comment
_MOST_INNER_COMMENTS = 100
_STATEMENTS = names("import include let set show")
_CONTROL = names("context for if while")  # each ends with its body
_INLINE_FUNCTIONS = names("emph highlight link lower overline smallcaps strike strong sub super text underline upper")


class Typst(Scanner):
    not_brackets: ClassVar = {"[": r"`[^`]*+`|\$[^$]{0,500}+\$"}

    def read_block(self, start: int) -> int:
        start = self.skip(BLANK_LINES, start)
        return self.skip(BLANK_LINES, self.prose(start, self.paragraph_end(start)))

    def _opens_line(self, position: int) -> bool:
        return self.starts_line(position) or self.text[position - 1 : position] == "["

    def _marker(self, match: Match) -> int:
        if not self._opens_line(match.start()):
            return 0
        if match[0][0] == "=":
            return self.split(*match.span(), "heading", match[0].count("="))
        return self.split(*match.span(), "item")

    def _line_end(self, match: Match) -> int:
        if match[2]:
            return self.split(*match.span(), "item")
        return self.split(*match.span(), "text") if match[1] or self.kind == "heading" else 0

    def _raw(self, match: Match) -> int:
        if len(match[0]) < 3:
            return inline.code_span(self, match) if len(match[0]) == 1 else inline.placeholder(self, match)
        close = self.closer(match[0][:20], match.end())
        end = self.listing(match.end(), close.end() if close else self.end)
        is_inline = close and self.text.find("\n", match.end(), end) < 0
        return self.put(match.start(), end, PLACEHOLDER) if is_inline else self.split(match.start(), end)

    def _maths(self, match: Match) -> int:
        close = self.search(r"\$(?<!\\\$)", match.end(), self.end)
        if not close and self.match(r"[ \t]*+\n", match.end()):
            close = self.closer(r"\$", match.end(), r"\n\n[A-Z][a-z]*+ [a-z]++ [a-z]")
        return self.put(match.start(), close.end(), PLACEHOLDER) if close else 0

    def _code(self, match: Match) -> int:
        start, name, end = match.start(), match[1], match.end()
        if name in _STATEMENTS or name in _CONTROL:
            return self.split(start, self._note_code(start, self._code_end(end, name)))
        while self.text.startswith(("(", "{"), end, self.horizon):
            end = self.skip(rf"(?:\.{_NAME})*+", self._code_end(end), self.horizon)
        self._note_code(start, end)
        if not self.text.startswith("[", end, self.horizon):
            return self.put_reference(start, self.skip(";", end, self.horizon))
        if name == "footnote" and (after := self.far_pair(end)):
            self.aside(end + 1, after - 1)
            return self.put(start, after)
        is_inline = name in _INLINE_FUNCTIONS or not self._opens_line(start)
        if is_inline and end < self.end and (after := self.pair(end, self.end)):
            if self.search(r'\blang:\s*+"(?!en)', start, end):
                return self.put_reference(start, after)
            self.jumps[after - 1] = (after + 1, " ") if self.text.startswith("[", after, self.end) else (after, "")
            return self.put(start, end + 1)
        return self.split(start, end + 1)

    def _note_code(self, start: int, end: int) -> int:
        """Without its content and strings: a typo in those is no sign that the word is a term."""
        self.code.append(compiled(rf"\[[^\]]*+\]?|{_STRING}").sub(" ", self.text[start:end]))
        return end

    def _code_end(self, position: int, keyword: str = "") -> int:
        """Where the brackets that open here close, or a statement ends. Content on the way is set aside."""
        depth = 0
        while mark := compiled(_CODE_MARK).search(self.text, position, self.horizon):
            (start, position), first = mark.span(), mark[0][0]
            if first in "({":
                depth += 1
            elif first in ")}":
                depth -= 1
                if depth <= 0 and not keyword:
                    return position
            elif first in "\n;]" and (depth <= 0 or len(mark[0]) > 1):
                return start
            elif first == "[" and (end := self.far_pair(start)):
                self.aside(position, end - 1)
                position = end
            elif first == '"' and self._is_prose_string(start, position):
                self.aside(start + 1, position - 1)
            elif mark[0].startswith("//"):
                self.comment(start, position)
            elif first == "/":
                position = self._comment_end(mark)
            elif first in "`$" and (close := self.closer(escape(mark[0][:20]), position)):
                position = close.end()
            ends_body = depth <= 0 and first in "}[" and keyword in _CONTROL
            if ends_body and not self.match(r"[ \t]*+else\b", position, self.horizon):
                return position
        return self.horizon

    def _is_prose_string(self, start: int, end: int) -> bool:
        before = max(start - 20, self.base, 0), start
        if self.search(_PROSE_ARGUMENT, *before):
            return True
        return bool(self.search(inline.WORDS, start, end)) and not self.search(_CODE_ARGUMENT, *before)

    def _comment_end(self, opener: Match) -> int:
        position = opener.end()
        for _ in range(_MOST_INNER_COMMENTS):
            if not (close := self.closer(_COMMENT_END, position)):
                break
            position = close.end()
            if close[0] == "*/":
                break
        return self.comment(opener.start(), position)

    def _comment(self, match: Match) -> int:
        return self.put(match.start(), self._comment_end(match))

    rules = Rules(
        ("#", rf"#(?:context ++(?=\w))?(?:({_NAME})(?:\.{_NAME})*+|(?=[({{\[])|{_STRING})", _code),
        ("`", r"`++", _raw),
        ("$", r"\$", _maths),
        inline.URL,
        ("/", r"//.*+", inline.comment),
        ("/", r"/\*", _comment),
        ("=-+/", r"(?:(?<!=)=++|[-+/])[ \t]++", _marker),
        ("\n", r"\n(?:([ \t]*+\n)|[ \t]*+(\d++\.[ \t]))?", _line_end),
        ("*_", r"[*_]", inline.emphasis(inside_words=False)),
        ("@", r"@(?<!\w@)\w(?:[:.-]?\w)*+", inline.reference),
        ("<", r"<[\w:.-]++>", inline.drop),
        ("]", r"\]\[|\](?:[ \t]*+else\b[^\[\n]{0,100}+\[|[ \t]*+$)", inline.split),
        ("\\", r"\\u\{\w++\}", inline.placeholder),
        ("\\", r"\\\S", inline.unescape),
        ("\\~", r"[\\~]", inline.becomes(" ")),
        ("-", r"-\?", inline.drop),
        ("-", r"---", inline.becomes("—")),
        ("-", r"--", inline.becomes("–")),
    )
