"""LaTeX. A paragraph ends at a blank line, and so does the harm that a stray dollar or brace can do."""

import unicodedata
from re import escape

from lexling.markup import inline
from lexling.markup import latex_commands as commands
from lexling.markup.patterns import BLANK_LINES, Match, compiled
from lexling.markup.scanner import PLACEHOLDER, Rules, Scanner

_GAP = r"[ \t]*+(?:%.*+)?\n?[ \t]*+"
# Settings, or one run of characters that is not a word.
_KEY = r"""\{(?:\s*+[\w /-]{1,40}+=|\s*+\}|(?=[^\s{}$]*+\})(?![(`]*+[A-Za-z][a-z'-]++[.,:;!?)']*+\}))"""
_SETTINGS = r"\[(?:[^\[\]=]*+=[^\[\]]*+|(?:[^\[\]\s,]|,\s*+)*+)\]"
_TITLE = r"\[(?![^\[\]=$]*+=|(?:[a-zH!\\]|,\s*+)*+\])"
_WORD = r"\{[\w-]*+\}"
_ACCENTED = r"(?:\{(\\[ij]|[A-Za-z])\s*+\}|(\\[ij](?![A-Za-z]) ?|[A-Za-z]))"
_MATHS = r"\$(?:[^$\\%]++|\\(?:text\w*+|[mh]box)\{[^{}]*+\}|\\[\s\S]|%.*+)++\$"
_DEFINITION = (
    r"\\(?:(?:re)?new|provide|(?:New|Renew|Provide|Declare)(?:Document|Robust))(?i:command|environment)x?\*?+"
    r"|\\[gex]?def(?=\s*+\\)"
)
_PUNCTUATION = {"``": "“", "''": "”", "`": "‘", "---": "—", "--": "–", "~": " "}


class Latex(Scanner):
    def read_block(self, start: int) -> int:
        start = self.skip(BLANK_LINES, start)
        return self.skip(BLANK_LINES, self.prose(start, self.paragraph_end(start)))

    def _skip_options(self, position: int) -> int:
        """Past a star, optional arguments and slide overlays."""
        position = self.skip(r"\*?+(?:<[\d+.][^<>\s]*+>)?", position, self.end)
        while self.text.startswith("[", position, self.end) and (after := self.pair(position, self.end)):
            position = after
        return position

    def _argument(self, position: int) -> tuple[int, int] | None:
        """The next argument, with its braces."""
        start = position
        if not self.text.startswith("{", start, self.end):
            start = self._skip_options(self.skip(_GAP, self._skip_options(start), self.end))
        if not self.text.startswith("{", start, self.end):
            return None
        end = self.skip(r"\{[^{}\\]*+\}", start, self.end)
        return (start, end) if end > start or (end := self.pair(start, self.end)) else None

    def _skip_adjacent_arguments(self, position: int) -> int:
        while self.text.startswith(("{", "["), position, self.end) and (after := self.pair(position, self.end)):
            position = after
        return position

    def _command(self, match: Match) -> int:
        name, (start, end) = match[1], match.span()
        if special := self._special.get(name):
            return special(self, match)
        if symbol := commands.SYMBOLS.get(name):
            return self.put(start, self.skip(r"\{\}| ?" if symbol.isalpha() else r"\{\}", end, self.end), symbol)
        if not (command := commands.command(name)):
            return self._unknown_command(start, end)
        for role in command.arguments:
            if role == "t":
                return self.put(start, self._skip_options(end))
            if role == "*":
                end = self._skip_adjacent_arguments(end)
            if role == "*" or not (argument := self._argument(end)):
                break
            end = argument[1]
            if command.effect == "heading":
                self.aside(argument[0] + 1, end - 1, "heading", commands.HEADINGS[name])
            elif role == "p":
                self.aside(argument[0] + 1, end - 1)
            elif name.endswith("tt"):
                self.listing(argument[0] + 1, end - 1)
        if command.effect == "none" and command.arguments != "p":
            end = self.skip(_SETTINGS, end, self.end)
        if command.effect == "value":
            return self.put_reference(start, end)
        if command.effect in ("break", "heading"):
            return self.split(start, end)
        return self.put(start, end, " " if command.effect == "space" else "")

    def _unknown_command(self, start: int, end: int) -> int:
        """It stands for some value, unless it wraps text. Arguments that look like keys are left out."""
        after = self._skip_options(end)
        end = after if self.text.startswith("{", after, self.end) else self.skip(_SETTINGS, end, self.end)
        while self.text.startswith("{", end, self.end):
            if not self.match(_KEY, end, self.end) and not self.match(rf"{_WORD}\{{(?!\}})", end, self.end):
                return self.put(start, end, " " if self.text[start - 1 : start] == "}" else "")
            if not (after := self.pair(end, self.end)):
                break
            end = after
        return self.put_reference(start, end)

    def _next_argument(self, match: Match) -> int:
        """Two arguments of an unknown command do not make one sentence."""
        start, opener = match.start(), match.end() - 1
        if self.match(_KEY, opener, self.end) and (end := self.pair(opener, self.end)):
            return self.put(start, end - 1)
        return self.split(start, match.end())

    def _begin(self, match: Match) -> int:
        if not (opener := self.match(r"\s*+\{([^{}\\]{1,60}+)\}", match.end(), self.end)):
            return inline.drop(self, match)
        name, start, end = opener[1], match.start(), opener.end()
        is_code = compiled(commands.CODE_ENVIRONMENT).match(name)
        if is_code or compiled(commands.MATHS_ENVIRONMENT).match(name):
            close = self.closer(rf"\\end\s*+\{{{escape(name)}\}}", end, rf"\\begin\{{{escape(name)}\}}")
            end = close.end() if close else self.end
            return self.split(start, self.listing(opener.end(), end)) if is_code else self._display(start, end)
        if self.match(_TITLE, end, self.end) and (after := self.pair(end, self.end)):
            self.aside(end + 1, after - 1)
        end = self._skip_options(end)
        for _ in range(commands.ENVIRONMENT_KEYS.get(name, 0)):
            end = argument[1] if (argument := self._argument(end)) else end
        while self.text.startswith("{", end, self.end) and (after := self.pair(end, self.end)):
            if not self.match(rf"{_KEY}|\{{[a-z]++\}}", end, self.end):
                self.aside(end + 1, after - 1)
            end = after
        return self.split(start, end, "cell" if "tab" in name and name in commands.ENVIRONMENT_KEYS else "text")

    def _display(self, start: int, end: int) -> int:
        """Displayed maths is one value, but may hold remarks."""
        for remark in compiled(r"\\(?:\w*(inter))?text\{((?:[^{}]|\{[^{}]*+\})*+)\}").finditer(self.text, start, end):
            if remark[1] or self.search(inline.WORDS, *remark.span(2)):
                self.aside(*remark.span(2))
        return self.put(start, end, f" {PLACEHOLDER} ")

    def _short_display(self, match: Match) -> int:
        close = self.search(r"\$\$" if match[0] == "$$" else r"\\\]", match.end(), self.end)
        return self._display(match.start(), close.end()) if close else 0

    def _end(self, match: Match) -> int:
        return self.split(match.start(), self.skip(r"\s*+\{[^{}]*+\}", match.end(), self.end), "text")

    def _item(self, match: Match) -> int:
        label = self.skip(r"(?:<[^<>\s]*+>)?[ \t]*+", match.end(), self.end)
        if self.text.startswith("[", label, self.end) and (end := self.pair(label, self.end)):
            self.aside(label + 1, end - 1, "item")
            return self.split(match.start(), end, "item")
        return self.split(match.start(), label, "item")

    def _verbatim(self, match: Match) -> int:
        """Code between braces, or between two of any other character."""
        start = self._skip_options(match.end())
        if match[1].startswith("mint"):
            start = self.skip(r"\{[^{}]*+\}", start, self.end)
        if self.text.startswith("{", start, self.end):
            end = self.pair(start, self.end) or start
        else:
            end = self.skip(r"(\S).{0,300}?\1", start, self.end)
        self.listing(start + 1, end - 1)
        return self.put(match.start(), end, PLACEHOLDER)

    def _definition(self, match: Match) -> int:
        """The body of a macro is code, and may hold blank lines."""
        end = self.skip(r"\s*+(?:\\[A-Za-z@]++|\\.|\{[^{}]*+\})[^{}\[\n]{0,40}+", match.end(), self.end)
        for _ in range(1 + ("nvironment" in match[0]) + ("Document" in match[0])):
            start = self.skip(rf"(?:{_GAP}\[[^\[\]\n]*+\]){{0,2}}{_GAP}", end, self.horizon)
            if self.text.startswith("{", start, self.horizon):
                end = self.far_pair(start) or max(self.end, end)
        return self.put(match.start(), end)

    def _hidden(self, match: Match) -> int:
        closer = {"iffalse": "fi|else", "makeatletter": "makeatother", "ExplSyntaxOn": "ExplSyntaxOff"}[match[1]]
        close = self.closer(rf"\\(?:{closer})\b", match.end())
        return self.put(match.start(), close.end() if close else match.end())

    def _accent(self, match: Match) -> int:
        letter = (match[2] or match[3]).strip("\\ ")
        return self.put(match.start(), match.end(), unicodedata.normalize("NFC", letter + commands.ACCENTS[match[1]]))

    def _maths(self, match: Match) -> int:
        start, end = match.span()
        if end - start > 16 and (words := self.search(inline.WORDS, start, end)):
            stray = not self.search(r"\\(?:text|[mh]box|math|operatorname|tag)|%", start, words.start())
            if stray:
                return 0
        return self.put(start, end, PLACEHOLDER)

    def _line_break(self, match: Match) -> int:
        return self.split(*match.span()) if self.kind == "cell" else self.put(match.start(), match.end(), " ")

    def _comment(self, match: Match) -> int:
        self.comment(*match.span(1))
        return inline.drop(self, match)

    _special = {  # noqa: RUF012
        "begin": _begin,
        "end": _end,
        "item": _item,
        **dict.fromkeys(("verb", "Verb", "lstinline", "mintinline", "mint", "url", "path", "nolinkurl"), _verbatim),
        **dict.fromkeys(("iffalse", "makeatletter", "ExplSyntaxOn"), _hidden),
    }
    rules = Rules(
        ("$", _MATHS, _maths),
        ("$", r"\$\$", _short_display),
        ("\\", _DEFINITION, _definition),
        ("\\", rf"\\([`'^~=.\"]|[uvHrdckb](?![A-Za-z])) ?{_ACCENTED}", _accent),
        ("\\", r"\\let\s*+\\[A-Za-z@]++\s*+=?\s*+\\[A-Za-z@]++", inline.drop),
        ("\\", r"\\input(?:\s*+\{[^{}]*+\}| ++\S++)", inline.split),
        ("\\", r"\\([A-Za-z][A-Za-z@]*+)", _command),
        ("\\", r"\\\(", inline.delimited(r"\\\)")),
        ("\\", r"\\\[", _short_display),
        ("\\", r"\\\\\*?(?:\[[^\[\]\s]*+\])?", _line_break),
        ("\\", r"\\[#$%&_{}]", inline.unescape),
        ("\\", r"\\[\s,;:]", inline.becomes(" ")),
        ("\\", r"\\.", inline.drop),
        ("%", r"(%.*+)\n?[ \t]*+", _comment),
        ("{", r"\{\\(?:tt|ttfamily)\b[^{}]*+\}", inline.placeholder),
        ("}", r"\}\{(?!\\(?:\W|ss|ae|oe|aa|[A-Za-z]\b))", _next_argument),
        ("|", r"\|([^\s|$][^|$\n]{0,80}+)(?<=\S)\|", inline.code),  # the short verbatim of package manuals
        ("{}", r".", inline.drop),
        ("&", r"&", lambda scanner, match: scanner.split(*match.span(), "cell")),
        ("`'-~", r"``?|''|---?|~", lambda scanner, match: scanner.put(*match.span(), _PUNCTUATION[match[0]])),
        inline.URL,
    )
