"""YAML, TOML or JSON at the top of a page. Only the values that readers see, such as the title, are prose."""

from lexling.markup import inline, templates
from lexling.markup.patterns import BLANK_LINES
from lexling.markup.scanner import Rules, Scanner

_OPENER = r'\n?(---|\+\+\+|\{(?=\s++"))[ \t]*+\n'
_CLOSERS = {"---": r"---|\.\.\.", "+++": r"\+\+\+", "{": r"\}"}
_FIRST_ENTRY = r"""\s*+(?:["']?[\w$.-][\w .:-]{0,60}?["']?[ \t]*+(?::(?:\s|$)|=)|\[[\w\[]|\{|#|---|\+\+\+)"""
_PLAIN_PARAGRAPH = r"\n[ \t]*+\n[A-Z][a-z']*+(?: [\w',]++){2}[^:=\n]*+$"
_BARE_ENTRIES = r"\n?(?i:title):[ \t].*+(?:\n\w++:(?!\S).*+)++"  # as Pelican and MultiMarkdown write them
_KEY = r"""([ \t]*+(?:-[ \t]++)?)["']?([\w.-]++)["']?[ \t]*+[:=][ \t]*+"""
_PROSE_KEY = (
    r"(?i)[\w.-]{0,30}?(?:title|description|summary|excerpt|abstract|caption|tagline|headline|teaser|intro|blurb)$"
    r"|(?:[\w-]{1,20}[._-])?(?:alt|lead|details|text|cap)$|sidebar_label$"
)


def read_front_matter(scanner: Scanner, start: int) -> int:
    """The end of the front matter that begins at `start`, or 0."""
    if start:
        return 0
    if bare := scanner.match(_BARE_ENTRIES, 0):
        scanner.embed(_Entries, bare[0], 0)
        return scanner.skip(BLANK_LINES, bare.end())
    if not (opener := scanner.match(_OPENER, 0)) or not scanner.match(_FIRST_ENTRY, opener.end()):
        return 0
    if not (close := scanner.closer(rf"^(?:{_CLOSERS[opener[1]]})[ \t]*+$", opener.end())):
        return 0
    if opener[1] == "---" and scanner.search(_PLAIN_PARAGRAPH, opener.end(), close.start()):  # between two rules
        scanner.unclosed = True
        return 0
    scanner.embed(_Entries, scanner.text[opener.end() : close.start()], opener.end())
    return scanner.skip(BLANK_LINES, close.end())


class _Entries(Scanner):
    rules = Rules(
        inline.CODE_SPAN,
        inline.URL,
        inline.ENTITY,
        *templates.RULES,
        ("'", r"''", inline.becomes("'")),
        ("\\", r"\\[nt]", inline.becomes(" ")),
        ("\\", r"""\\["\\]""", inline.unescape),
        ("\\", r"\\u[0-9A-Fa-f]{4}", inline.placeholder),
        ("*_", r"\*++|_++", inline.emphasis(inside_words=False)),
        ("[", r"\[([^\[\]]++)\]\([^\s()]*+\)", inline.unwrap),
        inline.landing("]"),
        ("<", r"</?[a-z]++[^<>]*+>", inline.becomes(" ")),
    )

    def read_block(self, start: int) -> int:
        end = self.line_end(start)
        if (key := self.match(_KEY, start)) and self.match(_PROSE_KEY, *key.span(2)):
            start = self._read_value(key.end(), self.skip(rf"(?:\n\s*?^[ \t]{{{len(key[1]) + 1}}}.*+)*+", end))
            end = self.line_end(start)
        if (mark := self.text.find("#", start, end)) >= 0:
            self.comment(mark, end)
        return end + 1

    def _read_value(self, start: int, end: int) -> int:
        start = self.skip(r"\s*+", start, end)
        value = (
            self.match(r'"""((?:[^"]|"(?!""))*+)"""', start)
            or self.match(r'"((?:[^"\\]|\\[\s\S])*+)"', start, end)
            or self.match(r"'((?:[^']|'')*+)'", start, end)
            or self.match(r"[|>][-+\d]*+[ \t]*+\n([\s\S]*+)", start, end)
            or self.match(r"(?![\w-]++:\s|[\[{&*!])((?:[^#]|(?<=\S)#)*+)", start, end)
        )
        if not value:
            return start
        self.horizon = value.end(1)
        self.prose(*value.span(1))
        return value.end()
