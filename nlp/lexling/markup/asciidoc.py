"""AsciiDoc."""

from re import escape

from lexling.markup import inline, tags
from lexling.markup.front_matter import read_front_matter
from lexling.markup.patterns import BLANK_LINES, CHUNK, Match, lines_until, names
from lexling.markup.scanner import PLACEHOLDER, Rules, Scanner
from lexling.text.prose import ParagraphKind

_LISTING_FENCE = r"(?:-{4,}+|\.{4,}+|\+{4,}+|/{4,}+)(?=[ \t]*+$)|```"
_OTHER_FENCE = r"(?:={4,}+|\*{4,}+|_{4,}+|~{4,}+|--|[|,:!]={3,}+|\+|'''|<<<|---|\*\*\*)[ \t]*+$"
_ATTRIBUTES = r"\[(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+\][ \t]*+$"
_ITEM = r"(?:\*{1,6}+|-|\.{1,6}+|\d{1,4}\.|[a-z]\.|<(?:\d++|\.)>)[ \t]++"
_CELL = r"(?:[\d.]++[*+])?+[<^>.]{0,3}+[adehlmsv]?\|"
_CODE_CELLS = ("m|", "l|")
_CELL_TEXT = r"[^|\n]*+"
_BLOCK_MACRO = r"[a-z][\w-]*+::[^\s\[]*+\["
_TERM = r"(?:::{1,3}+|;;)(?!\S)"
_PARAGRAPH = lines_until(
    rf"{_LISTING_FENCE}|{_OTHER_FENCE}|{_ATTRIBUTES}|{_ITEM}|{_BLOCK_MACRO}|:!?[\w-]++!?:(?!\S)|.{{1,100}}?{_TERM}"
)
_CODE_STYLE = r"\[(?:,|(?:source|listing|literal|pass|comment|stem|\w*math|plantuml|ditaa|graphviz|mermaid)\b)"
_BYLINE = r"\n(?:[A-Z][\w.'-]*+[ \t;]*+|<[^\s>]++>[ \t;]*+){2,12}+$(?:\nv?\d.*+)?"  # the author and the revision
_PROSE_ATTRIBUTES = names("description doctitle navtitle page-title reftext summary title")
_LINK_MACROS = names("link xref mailto http https ftp irc file btn indexterm2")


def _macro(scanner: Scanner, match: Match) -> int:
    """As in link:target[wording]. The match begins after the name."""
    start = inline.scheme_start(scanner, match.start())
    name = scanner.text[start : match.start()]
    if not name or not (end := scanner.pair(match.end() - 1, scanner.end)):
        return 0
    if name in _LINK_MACROS:
        return _wording(scanner, start, match.end(), end)
    if name.startswith("footnote"):
        scanner.aside(match.end(), end - 1)
        return scanner.put(start, end)
    if name == "image":
        tags.read_attributes(scanner, match.end(), end)
        scanner.aside(match.end(), scanner.skip(r"[^,=\]]*+(?!=)", match.end(), end))
    return scanner.put(start, end) if name in ("anchor", "indexterm") else scanner.put_reference(start, end)


def _wording(scanner: Scanner, start: int, label: int, end: int) -> int:
    """A link's text, which attributes may follow."""
    options = scanner.search(r"(?:\^|(?:,\s*+|(?<=\[))[\w-]{1,30}+=[^\[\]]{0,200}+)(?=\]\Z)", label, end)
    label_end = options.start() if options else end - 1
    if label_end == label:
        return scanner.put_reference(start, end)
    scanner.jumps[label_end] = end, ""
    return scanner.put(start, label)


def _attribute(scanner: Scanner, match: Match) -> int:
    if match[2] and (end := scanner.pair(match.end() - 1, scanner.end)):
        return _wording(scanner, match.start(), match.end(), end)
    return scanner.put(match.start(), match.end(1), " " if match[1] in ("{nbsp}", "{sp}") else PLACEHOLDER)


def _quotation(scanner: Scanner, match: Match) -> int:
    """Backticks inside quotes only make them curly."""
    scanner.jumps[match.end() - 1] = match.end(), ""
    return scanner.put(match.start(), match.start() + 1)


def _cell(scanner: Scanner, match: Match) -> int:
    if scanner.kind != "cell":
        return 0
    start = match.start()
    spec = scanner.search(rf"(?<!\S){_CELL}\Z", max(scanner.copied, start - 12), match.end())
    if not spec or not scanner.starts_line(spec.start()):
        return scanner.split(start, match.end())
    is_code = spec[0].endswith(_CODE_CELLS)
    return scanner.split(spec.start(), scanner.skip(_CELL_TEXT, match.end(), scanner.end) if is_code else match.end())


def _line_comment(scanner: Scanner, match: Match) -> int:
    return inline.comment(scanner, match) if scanner.starts_line(match.start(), "") else 0


class AsciiDoc(Scanner):
    rules = Rules(
        ("`", r"""`(?:(?<="`)([^\s`][^`]*+)`(?=")|(?<='`)([^\s`][^`]*+)`(?='))""", _quotation),
        ("`", r"`(?<=\w`)'", inline.becomes("’")),
        ("`", r"``(?=\w)([^`']++)''(?![\w'`])", inline.unwrap),
        inline.OLD_QUOTES,
        inline.CODE_SPAN,
        ("$", r"\$\$", inline.delimited(r"\$\$")),
        ("+", r"\+\+\+", inline.delimited(r"\+\+\+")),
        ("+", r"\+(?<![\w+]\+)\+?+([^\s+](?:[^+\n]*+))(?<=\S)\+\+?+(?!\w)", inline.code),
        ("+", r"\+(?<=\s\+)[ \t]*+$", inline.drop),
        ("*_#", r"\*\*++|__++|##++", inline.emphasis(inside_words=True)),
        ("*_#", r"[*_#]", inline.emphasis(inside_words=False)),
        (":", r":(?=[^\s:])(?:[^\s\[:]|:\d){0,500}+\[", _macro),
        inline.URL,
        (":;", _TERM, inline.split),
        ("{", r"(\{[\w:-]++\})([^\s\[{]*+\[)?", _attribute),
        ("<", r"<<[^\s<>,]++,\s*+([^<>]++)>>", inline.unwrap),
        ("<", r"<<[^<>\n]++>>", inline.reference),
        ("[", r"\[\[\[?+[^\[\]]++\]\]\]?|\[[^\[\]\n]++\](?=[#*_`+])", inline.drop),
        ("(", r"\(\(\([^()]++\)\)\)", inline.drop),
        ("/", r"//.*+", _line_comment),
        ("|", r"\|", _cell),
        ("\\", r"\\[^\w\s]", inline.unescape),
        inline.VARIABLE,
        inline.ENTITY,
        inline.landing("]>,^'"),
    )

    def paragraph_end(self, position: int) -> int:
        return self.skip(_PARAGRAPH, position)

    def read_block(self, start: int) -> int:
        end = read_front_matter(self, start) or self._read_element(self.skip(BLANK_LINES, start))
        return self.skip(BLANK_LINES, end)

    def _read_element(self, start: int) -> int:
        end = self.line_end(start)
        if fence := self.match(_LISTING_FENCE, start):
            return self._read_listing(fence)
        if self.match(_CODE_STYLE, start) and self.match(_ATTRIBUTES, start):
            return self._read_styled_listing(end)
        if self.match(rf"//|{_OTHER_FENCE}|{_ATTRIBUTES}", start):
            return self.comment(start, end)
        if heading := self.match(r"([=#]{1,6})[ \t]++", start):
            end = self.prose(heading.end(), end, "heading", len(heading[1]))
            return self.skip(_BYLINE, end) if heading[1] == "=" else end
        if entry := self.match(r":!?([\w-]++)!?:(?!\S)(?:.*\\[ \t]*+\n)*+.*+", start):
            return self.prose(entry.end(1) + 1, entry.end()) if entry[1] in _PROSE_ATTRIBUTES else entry.end()
        if macro := self.match(_BLOCK_MACRO, start):
            return self._read_block_macro(macro, end)
        if self.match(r"\.[^\s.]", start):
            return self.prose(start + 1, end)
        underline = self.match(r"[\w'`\"].*+\n(={2,}+|-{2,}+|~{2,}+|\^{2,}+|\+{2,}+)[ \t]*+$", start)
        if underline and abs(len(underline[1]) - len(self.text[start:end].rstrip())) < 2:
            return max(self.prose(start, end, "heading", "=-~^+".index(underline[1][0]) + 1), underline.end())
        return self._read_paragraph(start)

    def _read_block_macro(self, macro: Match, end: int) -> int:
        if macro[0].startswith(("ifdef", "ifndef")):
            self.prose(macro.end(), self.skip(r".*(?=\])", macro.end()))
        elif macro[0].startswith("image"):
            tags.read_attributes(self, macro.end(), end)
            self.prose(macro.end(), self.skip(r'"[^"]*+"|[^,=\]]*+(?!=)', macro.end(), end))
        return end

    def _read_paragraph(self, start: int) -> int:
        kind: ParagraphKind = "text"
        if marker := self.match(rf"[ \t]*+{_ITEM}(?:\[[ x*]\] )?", start):
            start, kind = marker.end(), "item"
        elif marker := self.match(_CELL, start):
            start, kind = (
                self.skip(_CELL_TEXT, marker.end()) if marker[0].endswith(_CODE_CELLS) else marker.end(),
                "cell",
            )
        elif self.match(rf"[ \t](?!.{{1,100}}?{_TERM})", start):
            return self.listing(start, self.paragraph_end(start))
        end = self.paragraph_end(start)
        if self.text[start:end].rstrip().endswith("::"):  # the description below a term may be indented
            end = self.skip(rf"\n{BLANK_LINES}[ \t]++(?!{_ITEM}){_PARAGRAPH}", end)
        return self.prose(self.skip(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): |> ", start), end, kind)

    def _read_styled_listing(self, position: int) -> int:
        """A style such as [source] makes code of a paragraph or an open block as well."""
        while True:
            position = min(position + 1, len(self.text))
            if self.match(r"\.[^\s.]", position):
                position = self.prose(position + 1, self.line_end(position))
            elif line := self.match(_ATTRIBUTES, position):
                position = line.end()
            elif fence := self.match(rf"{_LISTING_FENCE}|(?:--|====++)(?=[ \t]*+$)", position):
                return self._read_listing(fence)
            else:
                return self.listing(position, self.skip(rf"(?![ \t]*+$){CHUNK}", position))

    def _read_listing(self, fence: Match) -> int:
        close = self.closer(rf"\n{escape(fence[0][:100])}[ \t]*+$", fence.end(), r"\n\n\[source\b")
        end = close.end() if close else self.skip(CHUNK, fence.end())
        return (self.comment if fence[0][0] == "/" else self.listing)(fence.start(), end)
