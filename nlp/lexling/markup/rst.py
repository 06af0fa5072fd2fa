"""The blocks of reStructuredText. Indented text is prose unless the line above it says otherwise."""

from dataclasses import replace

from lexling.markup import roles, rst_inline
from lexling.markup.patterns import BLANK_LINES, CHUNK, Match, compiled, names, width
from lexling.markup.scanner import Rules, Scanner
from lexling.text.prose import Block, ParagraphKind

_ADORNMENT = r"""(?:={2,}+|-{2,}+|[~^"'*+#_.:`<>]{3,}+)[ \t]*+$"""
_BORDER = r"[-=]{2,}+(?:[ \t]++[-=]++)++[ \t]*+$"
_ITEM = r"(?:[-*+•‣]|\(?(?:\d{1,4}|#|[a-zA-Z]|[ivx]{2,4})\)|(?:\d{1,4}|#|[a-z])\.|\|(?!.*\|[ \t]*+$))(?:[ \t]++|$)"
_FIELD = r":((?:[^:`\n\\]|\\.)++):(?:[ \t]++|$)"
_OPTION = r"--?\w[\w-]*+(?:[ =][\w<\[]\S*+)?(?:,? --?\w[\w-]*+(?:[ =][\w<\[]\S*+)?)*+(?:[ \t]{2,}+|[ \t]*+$)"
_INTERRUPTION = rf"\s|$|(?=[^A-Za-z])(?:[-*+•|] |(?:\d\d?|#)\. |\.\. |>>> |{_FIELD}|{_ADORNMENT}|{_BORDER})"
_NEXT_LINE = rf"\n([ \t]*+)(?!{_INTERRUPTION}).*+"
_DIRECTIVE = r"(?:\|[^|\n]++\|[ \t]++)?(\w[\w+.-]*+(?::[\w+.-]++)*+) ?::(?:[ \t]++|$)"
_SENTENCE = r"[A-Za-z][a-z']*+,?(?: [A-Za-z][a-z']*+,?){2}"
_UNSETTLED_LEVEL = 2
_QUOTED_LISTING = r"\n(?:[ \t]*+\n)++([>$%#]) .*+(?:\n\1.*+)*+"
_TITLED_ENTRY = r"^[ \t]++([^\s:<][^<\n]*+)<[^<>\n]++>[ \t]*+$"
_CODE_FIELDS = names("address author authors contact date organization revision rtype tocdepth type vartype version")
_NAMING = names("only ifconfig container rst-class cssclass sectionauthor moduleauthor")
_SIGNATURES = r"(?:\w++:|auto|function|class|method|option|cmdoption|describe|data|attribute|exception|image|figure)"


class Rst(Scanner):
    rules = Rules(*rst_inline.RULES)

    def read_block(self, start: int) -> int:
        line = self.match(rf"{BLANK_LINES}([ \t]*+)", start)
        assert line
        return self.skip(BLANK_LINES, self._read_element(line.end(), line[1]))

    def settle(self, blocks: list[Block]) -> None:
        """Each style of title takes the next level when it first appears."""
        levels: dict[tuple[str, bool], int] = {}
        for number, block in enumerate(blocks):
            if block.paragraphs and (title := block.paragraphs[0]).kind == "heading":
                mark = block.source.rstrip()[-1]
                is_overlined = len(block.source.lstrip("\ufeff").strip().splitlines()) > 2
                if (level := levels.setdefault((mark, is_overlined), len(levels) + 1)) != title.level:
                    blocks[number] = replace(block, paragraphs=[replace(title, level=level), *block.paragraphs[1:]])

    def _read_element(self, at: int, indent: str) -> int:
        """Read what begins here, after the line's indentation, and return the end of its last line."""
        text, line_start = self.text, at - len(indent)
        kind: ParagraphKind = "text"
        if not text[at : at + 2].isalpha():
            if (items := self.skip(rf"(?:{_ITEM}){{1,9}}+", at)) > at and not self.match(rf".*+\n{_ADORNMENT}", at):
                at, kind = items, "item"
            if end := self._read_marked(at, indent + " " * (at - line_start - len(indent))):
                return end
        end = self.line_end(at)
        if text[end + 1 : end + 2] != "\n" and (underline := self.match(rf"\n[ \t]*+({_ADORNMENT})", end)):
            return max(self.prose(at, end, "heading", _UNSETTLED_LEVEL), underline.end())
        return self._read_paragraph(at, indent, kind, hanging=kind == "item")

    def _read_marked(self, at: int, indent: str) -> int:
        """Read anything but a paragraph or an underlined title; 0 if there is no such thing here."""
        if marker := self.match(r"\.\.(?:[ \t]++|$)", at):
            return self._read_explicit(marker, indent)
        if self.match(r">>>(?: |$)", at):
            return self.listing(at, self.skip(CHUNK, at))
        if self.match(r"__ \S", at):
            return self._indented_end(at, indent)
        if title := self.match(rf"({_ADORNMENT})\n[ \t]*+(\S.*+)\n[ \t]*+{_ADORNMENT}", at):
            return max(self.prose(*title.span(2), "heading", _UNSETTLED_LEVEL), title.end())
        if self.match(_BORDER, at):
            return self._read_columns(at, self.skip(CHUNK, at))
        if self.match(r"\+[-=]{2}[-=+]*+[ \t]*+$", at) or self.match(rf"(?!::\s){_ADORNMENT}", at):
            return self.line_end(at)
        if self.match(r"[|+][ -=].*[|+][ \t]*+$", at):
            return self._read_cells(r"(?:[^\s|]|(?<=\S)\|(?=\S)|[ \t]++(?!\|(?!\S)))++", at, self.line_end(at))
        if field := self.match(_FIELD, at):
            if field[1].partition(" ")[0].lower() in _CODE_FIELDS:
                return self._indented_end(at, indent)
            return self._read_paragraph(field.end(), indent, "item", hanging=True)
        if option := self.match(_OPTION, at):
            return self._read_paragraph(option.end(), indent, "item", hanging=True)
        return 0

    def _lines(self, start: int, indent: str, hanging: bool) -> tuple[int, str]:
        """The end of a run of lines, and the indentation of its last.

        The lines after the first are indented like it, or further if they hang from a marker.
        """
        end = self.line_end(start)
        line = self.match(_NEXT_LINE, end)
        if line and (width(line[1], 8) > width(indent, 8) if hanging else line[1] == indent):
            indent = line[1]
            while line and line[1] == indent:
                line = self.match(_NEXT_LINE, end := line.end())
        return end, indent

    def _read_paragraph(self, start: int, indent: str, kind: ParagraphKind = "text", hanging: bool = False) -> int:
        end, last_indent = self._lines(start, indent, hanging)
        if self.text[end + 1 : end + 2] != "\n" and self.match(rf"\n[ \t]*+{_BORDER}", end):
            return self._read_columns(start, end)
        written = self.text[start:end].rstrip()
        if not written.endswith("::"):
            return self.prose(start, end, kind)
        self.prose(start, start + len(written) - (1 if written[-3:-2].strip() else 2), kind)
        # Below a marker, a later paragraph of the same item is indented too; the listing lies deeper than that.
        margin = indent + self._margin(start, indent) if hanging and last_indent == indent else last_indent
        return self.listing(end, max(self._indented_end(end, margin), self.skip(_QUOTED_LISTING, end)))

    def _margin(self, start: int, indent: str) -> str:
        marker = self.match(rf"(?:{_ITEM}){{1,9}}+", self.text.rfind("\n", 0, start) + 1 + len(indent), start)
        return " " * len(marker[0]) if marker else ""

    def _indented_end(self, position: int, indent: str) -> int:
        """The end of this line and of all that is indented further below it."""
        deeper = rf"[ \t]{{{min(len(indent), 200) + 1}}}" + ("" if "\t" in indent or len(indent) > 7 else r"| *+\t")
        return self.skip(rf".*+(?:\n{BLANK_LINES}(?:{deeper}).*+)*+", position)

    def _read_columns(self, start: int, end: int) -> int:
        return self._read_cells(r"\S++(?: \S++)*+", start, end)

    def _read_cells(self, cell: str, start: int, end: int) -> int:
        for match in compiled(cell).finditer(self.text, start, end):
            if match[0].strip("-=+ \t"):
                self.prose(*match.span(), "cell")
        return end

    def _read_explicit(self, marker: Match, indent: str) -> int:
        """A directive, a footnote, a link target or a comment."""
        start = marker.end()
        if directive := self.match(_DIRECTIVE, start):
            return self._read_directive(directive, indent)
        if note := self.match(r"\[[^\s\]]++\](?:[ \t]++|$)", start):
            return self._read_paragraph(note.end(), indent, hanging=True)
        # A target has no body, and neither has an empty comment or an instruction to this checker.
        if self.match(r"_|$(?!\n[ \t]*+\S)|lexling:", start):
            deeper = self.match(rf".*+(?:\n{indent[:200]}[ \t]++\S.*+)*+", start)
            return self.comment(marker.start(), deeper.end() if deeper else start)
        return self.comment(marker.start(), self._indented_end(start, indent))

    def _read_directive(self, directive: Match, indent: str) -> int:
        name, start = directive[1], directive.end()
        end = self.line_end(start)
        if name.startswith(("version", "deprecated")):
            start = self.skip(r"(?:\S*\d\S*+[ \t]*+)*+", start)
        is_titled = roles.has_prose_argument(name, self.text[start:end])
        if start < end and (is_titled or start > directive.end() or self._is_title(directive)):
            end = self._read_paragraph(start, indent, hanging=True)
        elif start < end and compiled(_SIGNATURES).match(name):
            end = self.listing(start, self._lines(start, indent, hanging=True)[0])
        while (option := self.match(rf"\n([ \t]++){_FIELD}", end)) and len(option[1]) > len(indent):
            if option[2] in roles.PROSE_OPTIONS or " " in option[2]:
                end = self._read_paragraph(option.end(), option[1], hanging=True)
            else:
                end, _ = self._lines(option.end(), option[1], hanging=True)
        if not roles.holds_code(name):
            return end
        body_end = self._indented_end(end, indent)
        for entry in compiled(_TITLED_ENTRY).finditer(self.text, end, body_end) if name == "toctree" else ():
            self.prose(*entry.span(1), "item")
        return self.listing(end, body_end)

    def _is_title(self, directive: Match) -> bool:
        """The argument of a directive that we do not know is prose if it reads like it."""
        known = roles.holds_code(directive[1]) or compiled(_SIGNATURES).match(directive[1])
        return not known and directive[1] not in _NAMING and bool(self.match(_SENTENCE, directive.end()))
