"""LaTeX. A paragraph ends at a blank line, and so does the harm that a stray dollar or brace can do."""

import unicodedata
from re import escape

from lexling.markup import inline
from lexling.markup import latex_commands as commands
from lexling.markup.latex_arguments import GAP, TITLE, ArgumentScanner
from lexling.markup.patterns import BLANK_LINES, Match, compiled
from lexling.markup.scanner import PLACEHOLDER, Rules

# Settings, or one run of characters that is not a word.
_KEY = r"""\{(?:\s*+[\w /-]{1,40}+=|\s*+\}|(?=[^\s{}$]*+\})(?![(`]*+[A-Za-z][a-z'-]++[.,:;!?)']*+\}))"""
_SETTINGS = r"\[(?:[^\[\]=]*+=[^\[\]]*+|(?:[^\[\]\s,]|,\s*+)*+)\]"
_WORD = r"\{[\w-]*+\}"
_ACCENTED = r"(?:\{(\\[ij]|[A-Za-z])\s*+\}|(\\[ij](?![A-Za-z]) ?|[A-Za-z]))"
_MATHS = r"\$(?:[^$\\%]++|\\(?:text\w*+|[mh]box)\{[^{}]*+\}|\\[\s\S]|%.*+)++\$"
_PHRASE = r"(?<![\w\\])[A-Za-z]{1,30}+,? [a-z]{2}"
_REMARK = r"\\(?:\w*(inter))?text(?:rm|it)?\{((?:[^{}]|\{[^{}]*+\})*+)\}"
_GLOSSARY_TEXT = r"\b(?:description|long|first)\s*+=\s*+\{((?:[^{}]|\{[^{}]*+\})*+)\}"
_DEFINITION = (
    r"\\(?:(?:re)?new|provide|(?:New|Renew|Provide|Declare)(?:Document|Robust))(?i:command|environment|columntype)x?\*?+"
    r"|\\[gex]?def(?=\s*+\\)"
)
_PUNCTUATION = {"``": "“", "''": "”", "`": "‘", "---": "—", "--": "–", "~": " "}


class Latex(ArgumentScanner):
    def read_block(self, start: int) -> int:
        start = self.skip(BLANK_LINES, start)
        return self.skip(BLANK_LINES, self.prose(start, self.paragraph_end(start)))

    def _command(self, match: Match) -> int:
        name, (start, end) = match[1], match.span()
        if special := self._special.get(name):
            return special(self, match)
        if symbol := commands.SYMBOLS.get(name):
            return self.put(start, self.skip(r"\{\}| ?" if symbol.isalpha() else r"\{\}", end, self.end), symbol)
        if not (command := commands.command(name)):
            return self._unknown_command(start, end)
        if name == "foreignlanguage" and (english := self.match(commands.ENGLISH, end, self.end)):
            return self.put(start, english.end())
        if command.arguments and (command.effect in ("break", "heading") or "cite" in name):
            end = self.read_options(end, _PHRASE if "cite" in name else "[A-Z][a-z]")
        for role in command.arguments:
            if role == "t":
                return self.put(start, self.skip_options(end))
            if role == "*":
                end = self.skip_adjacent_arguments(end)
            if role == "*" or not (argument := self.argument(end)):
                if role == "p" and self.text.startswith("{", end, self.end):  # it holds several paragraphs
                    return self.split(start, end)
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
        after = self.skip_options(end)
        if self.text.startswith("{", after, self.end):
            self.read_options(end, inline.WORDS)
            end = after
        else:
            end = self.skip(_SETTINGS, end, self.end)
        while self.text.startswith("{", end, self.end):
            if not self.match(_KEY, end, self.end) and not self.match(rf"{_WORD}\{{(?!\}})", end, self.end):
                return self.put(start, end, " " if self.text[start - 1 : start] == "}" else "")
            if not (after := self.group_end(end)):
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
        if is_code or (compiled(commands.MATHS_ENVIRONMENT).match(name) and not self.match(commands.ENGLISH, end)):
            close = self.closer(rf"\\end\s*+\{{{escape(name)}\}}", end, rf"\\begin\{{{escape(name)}\}}")
            end = close.end() if close else self.end
            return self.split(start, self.listing(opener.end(), end)) if is_code else self._display(start, end)
        if self.match(TITLE, end, self.end) and (after := self.pair(end, self.end)):
            self.aside(end + 1, after - 1)
        end = self.skip_options(end)
        for _ in range(commands.ENVIRONMENT_KEYS.get(name, 0)):
            end = argument[1] if (argument := self.argument(end)) else end
        while self.text.startswith("{", end, self.end) and (after := self.pair(end, self.end)):
            if not self.match(rf"{_KEY}|\{{[a-z]++\}}", end, self.end):
                self.aside(end + 1, after - 1)
            end = after
        return self.split(start, end, "cell" if "tab" in name and name in commands.ENVIRONMENT_KEYS else "text")

    def _display(self, start: int, end: int) -> int:
        self._read_remarks(start, end)
        return self.put(start, end, f" {PLACEHOLDER} ")

    def _read_remarks(self, start: int, end: int) -> None:
        """Maths is one value, but may hold phrases. A single word there is more often an operator's name."""
        for remark in compiled(_REMARK).finditer(self.text, start, end):
            if remark[1] or self.search(_PHRASE, *remark.span(2)):
                self.aside(*remark.span(2))

    def _glossary_entry(self, match: Match) -> int:
        end = match.end()
        for _ in ("key", "fields"):
            end = argument[1] if (argument := self.argument(end)) else end
        for field in compiled(_GLOSSARY_TEXT).finditer(self.text, match.end(), end):
            self.aside(*field.span(1))
        return self.put(match.start(), end)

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
        start = self.skip_options(match.end())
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
            start = self.skip(rf"(?:{GAP}\[[^\[\]\n]*+\]){{0,2}}{GAP}", end, self.horizon)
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
        if end - start > 16:
            self._read_remarks(start, end)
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
        "newglossaryentry": _glossary_entry,
        **dict.fromkeys(("verb", "Verb", "lstinline", "mintinline", "mint", "url", "path", "nolinkurl"), _verbatim),
        **dict.fromkeys(("iffalse", "makeatletter", "ExplSyntaxOn"), _hidden),
    }
    rules = Rules(
        ("$", _MATHS, _maths),
        ("$", r"\$\$", _short_display),
        ("\\", _DEFINITION, _definition),
        ("\\", rf"\\([`'^~=.\"]|[uvHrdckb](?![A-Za-z])) ?{_ACCENTED}", _accent),
        ("\\", r"\\let\s*+\\[A-Za-z@]++\s*+=?\s*+\\[A-Za-z@]++", inline.drop),
        ("\\", r"\\tikzstyle\{[^{}]*+\}\s*+\+?=\s*+\[[^\[\]]*+\]|\\cmidrule\(\w*+\)\{[^{}]*+\}", inline.drop),
        ("\\", r"\\tikz\b(?:\[[^\[\]]*+\])?\s*+(?=\\)", inline.delimited(";")),
        ("<", r"<<(?<![^\n]<<)[^<>\n]*+>>=", inline.long_comment(r"^@")),  # a chunk of Sweave or knitr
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
        ("{", rf"\{{\\selectlanguage(?!{commands.ENGLISH})\{{\w++\}}[^{{}}]*+\}}", inline.placeholder),
        ("}", r"\}\{(?!\\(?:\W|ss|ae|oe|aa|[A-Za-z]\b))", _next_argument),
        ("|", r"\|([^\s|$][^|$\n]{0,80}+)(?<=\S)\|", inline.code),  # the short verbatim of package manuals
        ("{}", r".", inline.drop),
        ("&", r"&", lambda scanner, match: scanner.split(*match.span(), "cell")),
        ("`'-~", r"``?|''|---?|~", lambda scanner, match: scanner.put(*match.span(), _PUNCTUATION[match[0]])),
        inline.URL,
    )
