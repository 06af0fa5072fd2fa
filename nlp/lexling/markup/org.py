"""Org mode."""

from re import escape

from lexling.markup import inline
from lexling.markup.patterns import BLANK_LINES, CHUNK, Match, lines_until, names
from lexling.markup.scanner import PLACEHOLDER, Rule, Rules, Scanner

_ITEM = r"(?:[-+*]|\d{1,4}[.)]|\[fn:[\w-]++\])(?:[ \t]++|$)"
_PLANNING = r"(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):"
_PARAGRAPH = lines_until(rf"{_ITEM}|\*++ |#(?:\+|\s|$)|:(?:\s|$|[\w-]++:)|\||-----|{_PLANNING}|\\begin\{{")
_HEADING = r"(\*++)[ \t]++(?:(?:TODO|DONE|NEXT|WAIT(?:ING)?|HOLD|CANCELL?ED|WIP|COMMENT) ++)?(?:\[#\w\] *+)?"
_CODE_BLOCKS = names("src example export comment latex html")
_PROSE_KEYWORDS = names("title subtitle description caption summary")
_OPENS = r"""(?<![^\s('"{\[*/_|-].)(?=\S)"""
_CLOSES = r"""(?<=\S.)(?![^\s.,;:!?'")}\[\]*/_|-])"""


def _verbatim(scanner: Scanner, match: Match) -> int:
    close = scanner.search(match[0] + _CLOSES, match.end() + 1, scanner.end)
    if not close or close.start() - match.end() > 500:
        return 0
    scanner.listing(match.end(), close.start())
    return scanner.put(match.start(), close.end(), PLACEHOLDER)


def _footnote(scanner: Scanner, match: Match) -> int:
    if end := scanner.pair(match.start(), scanner.end):
        scanner.aside(match.end(), end - 1)
    return end and scanner.put(match.start(), end)


def _named(scanner: Scanner, match: Match) -> int:
    """Inline code or a link, whose match begins after its name."""
    return scanner.put(inline.scheme_start(scanner, match.start()), match.end(), PLACEHOLDER)


def _emphasis(mark: str) -> Rule:
    """A path such as /usr/bin/ is not in italics, whatever Org makes of it."""
    words = rf"(?:[^{mark}]|(?<=[^\W_]).(?=[^\W_]))++"
    return mark, rf"[{mark}]{_OPENS}(?!(?<=/)\w++/\w)({words})[{mark}](?![{mark}]){_CLOSES}", inline.unwrap


class Org(Scanner):
    rules = Rules(
        ("=~", rf"[=~]{_OPENS}", _verbatim),
        *map(_emphasis, "*/_+"),
        ("_", r"_(?:(?<=\bsrc_)|(?<=\bcall_))[\w-]++(?:\[[^\[\]]*+\])?(?:\{[^{}]*+\}|\([^()]*+\))", _named),
        ("[", r"\[\[[^\[\]]++\]\[([^\[\]]++)\]\]", inline.unwrap),
        ("[", r"\[\[[^\[\]]++\]\]|\[cite[:/][^\[\]]*+\]", inline.reference),
        ("[", r"\[fn:[\w-]*+:?", _footnote),
        ("[", r"\[\d*+(?:%|/\d*+)\]", inline.drop),
        ("[<", r"[\[<]\d{4}-\d\d-\d\d[^\[\]<>\n]*+[\]>]|<[a-z]++:[^<>\n]++>", inline.reference),
        ("<", r"<<<?+[^<>\n]++>>>?", inline.drop),
        inline.URL,
        (":", r":(?:(?<=cite:)|(?<=cite[pt]:)|(?<=ref:)|(?<=file:)|(?<=\bid:)|(?<=doi:))\S*[\w/]", _named),
        (":", r"::(?<=\s::)(?!\S)", inline.split),
        ("{", r"\{\{\{[^{}]*+\}\}\}", inline.placeholder),
        ("@", r"@@(comment):", inline.long_comment("@@")),
        ("@", r"@@[\w-]++:", inline.delimited("@@", "")),
        ("$", r"\$\$", inline.delimited(r"\$\$")),
        inline.DOLLAR_MATHS,
        ("\\", r"\\\(", inline.delimited(r"\\\)")),
        ("\\", r"\\\[", inline.delimited(r"\\\]")),
        ("\\", r"\\\\[ \t]*+$|\\-|\\nbsp(?:\{\})?", inline.becomes(" ")),
        ("\\", r"\\[A-Za-z]++(?:\{[^\s{}]*+\})*+", inline.placeholder),
        ("|", r"\|", inline.cell_border),
        inline.landing("]"),
    )

    def read_block(self, start: int) -> int:
        return self.skip(BLANK_LINES, self._read_element(self.skip(BLANK_LINES, start)))

    def _read_element(self, line_start: int) -> int:
        start, end = self.skip(r"[ \t]*+", line_start), self.line_end(line_start)
        if heading := self.match(_HEADING, line_start):
            title = self.text[heading.end() : end].rstrip()
            tags = title[max(title.rfind(" "), title.rfind("\t")) + 1 :]
            length = len(title) - (len(tags) if tags.startswith(":") and tags.endswith(":") else 0)
            title_end = self.prose(heading.end(), heading.end() + length, "heading", len(heading[1]))
            return max(end, title_end)
        if (block := self.match(r"(?i)#\+begin_(\w++)", start)) and block[1].lower() in _CODE_BLOCKS:
            return self._read_listing(end, rf"(?i)^[ \t]*+#\+end_{block[1]}\b.*+", r"(?i)^#\+begin_src")
        if self.match(r"(?i):(?:properties|logbook|results):[ \t]*+$", start):
            return self._read_listing(end, r"(?i)^[ \t]*+:end:.*+", r"^\*++ ")
        if environment := self.match(r"\\begin(\{[A-Za-z*]{1,30}\})", start):
            return self._read_listing(start, rf"\\end{escape(environment[1])}.*+", r"^\*++ ")
        if output := self.match(r"(?i)#\+results\b.*+(?:\n[ \t]*+\|.*+)++", start):
            return self.listing(start, output.end())
        if keyword := self.match(r"#\+([\w-]++)(?:\[[^\]\n]*+\])?:?", start):
            return self.prose(keyword.end(), end) if keyword[1].lower() in _PROSE_KEYWORDS else end
        if self.match(r"#(?!\S)", start):
            return self.comment(start, end)
        if self.match(rf":(?!\S)|:[\w-]++:[ \t]*+$|-----|\|-|%%\(|{_PLANNING}", start):
            return self.listing(start, end)
        if self.text.startswith("|", start):
            return self.prose(start, end, "cell")
        content = self.skip(rf"{_ITEM}(?:\[[ X-]\] )?", start)
        return self.prose(content, self.skip(_PARAGRAPH, content), "item" if content > start else "text")

    def _read_listing(self, start: int, closer: str, opener: str) -> int:
        close = self.closer(closer, start, opener)
        return self.listing(start, close.end() if close else self.skip(CHUNK, start))
