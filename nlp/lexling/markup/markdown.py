"""The blocks of Markdown: CommonMark, GitHub's additions, and the containers of documentation sites."""

from lexling.markup import markdown_inline, roles
from lexling.markup.front_matter import read_front_matter
from lexling.markup.limits import check_nesting
from lexling.markup.patterns import BLANK_LINES, Match, compiled, lines_until, width
from lexling.markup.scanner import Rules, Scanner
from lexling.markup.tags import read_attributes
from lexling.text.prose import ParagraphKind

_LINE = r"(?:[ \t>]*+\n)*+([ \t>]*+)"
_INTERRUPTION = (
    r"$|(?=[^A-Za-z])(?:[-+*:](?:[ \t]|$)|\d{1,9}[.)][ \t]|#{1,6}(?:[ \t]|$)|```[^`\n]*+$|````|~~~|\||\[\^[^\]\n]++\]:"
    r"|::|!!! |\?\?\?\+? |///|[-=_*:][-=_*:| \t]*+$|\[[^\]\n]++\]:[ \t]*+\S++(?:[ \t]++[\"(].*+)?[ \t]*+$)"
)
_PARAGRAPH = lines_until(rf">|{_INTERRUPTION}")
_HTML_PARAGRAPH = lines_until(_INTERRUPTION)  # the ">" that ends a tag may begin a line
_RULE = r"(?:[-=_*|:+][ \t]*+){3,}+$"
_ITEM = r"(?:[-+*:]|\d{1,9}[.)])(?:[ \t]{1,4}+(?![ \t])|[ \t]|$)"
_NOTE = r"(?:\[\^|\*\[)[^\]\n]++\]:[ \t]*+"  # a footnote, or what an abbreviation stands for
_TABLE_RULE = r"\n[ \t>]*+(?=[-: \t]*+\|)[|: \t]*+-[-|: \t]*+$"
_SETEXT_RULE = r"\n[ \t>]*+(=++|-{2,}+)[ \t]*+$"
_NO_PROSE = (
    rf"{_RULE}|\[(?!\^)[^\]\n]++\]:\s*+(?:\S++|<.*>|\{{[{{%].*)(?:[ \t]++[\"'(].*+)?[ \t]*+$"
    r"|\([\w:. -]++\)=[ \t]*+$|(?:--8<--|<<< |\+\+\+|%.*lexling:|% ).*+|\[TOC\]"
    r"""|import (?:\w++|\{[\w ,]*+\}) from ["']\S++[ \t]*+$"""
)
_LINK_TITLE = r"""\[[^\]\n]++\]:\s*+(?:<[^<>\n]++>|(?!#[ \t]|<>)\S++)[ \t]++["'(](.+)["')][ \t]*+$"""  # not a comment
_GENERATED_PAGE = r"::: ++\w++\.[\w.]++[ \t]*+$(?:\n[ \t]++\S.*+)*+"  # mkdocstrings, with its options
_MOST_INNER_FENCES = 1000  # keeps the search for closers linear


class Markdown(Scanner):
    rules = Rules(*markdown_inline.RULES)
    has_indented_code = True

    def read_block(self, start: int) -> int:
        if start == 0 and (end := read_front_matter(self, start)):
            return end
        if start == 0 and (
            title := self.match(r"\n?% (?!.*lexling:)(.++)", 0)
        ):  # Pandoc's; further down, MyST's comment
            return self.skip(BLANK_LINES, self.prose(*title.span(1), "heading", 1))
        text, next_line = self.text, compiled(_LINE).match
        self._indents: list[int] = []  # the columns at which the content of the open containers begins
        self._closers: list[int] = []  # where the fences of the open MyST directives close
        self._in_paragraph = False
        indents, position = self._indents, start
        while (line := next_line(text, position)) and (at := line.end()) < len(text):
            lead, line_start = line[1], line.start(1)
            column = width(lead) if lead else 0
            while indents and column < indents[-1]:
                indents.pop()
            lazy = self._in_paragraph and line_start == position + 1
            if position > start and not indents and not self._closers and not (lazy and column >= 4):
                return line_start
            self._quotes = lead.count(">")
            check_nesting(self._quotes)
            floor = max(indents[-1] if indents else 0, width(lead[: lead.rfind(">") + 2]) if self._quotes else 0)
            self._in_paragraph = False
            if self._closers and at >= self._closers[-1]:
                closer = self._closers.pop()
                position = self.line_end(at) if at == closer else line_start
            elif column - floor >= 4 and not lazy and self._is_indented_code(at):
                position = self.listing(at, self.line_end(at))
            else:
                position = self._read_line(at, column)
        return len(text)

    def paragraph_end(self, position: int) -> int:
        return self.skip(_PARAGRAPH, position)

    def _is_indented_code(self, at: int) -> bool:
        """Sites indent fences, and HTML inside HTML, without meaning code."""
        return self.has_indented_code and not self.match(r"```|~~~|<(?:p|li|t[dh]|h\d|summary|img)[ >]", at)

    def _read_line(self, at: int, column: int) -> int:
        """Read what begins here, after the line's indentation, and return the end of its last line."""
        kind: ParagraphKind = "text"
        while not self.text[at : at + 1].isalpha() or self.text.startswith("import ", at):
            if not self.match(_RULE, at) and (marker := self.match(_ITEM, at)):
                column += max(len(marker[0]), 2)
                self._indents.append(column)
                at, kind = self.skip(r"\[[ xX]\][ \t]++", marker.end()), "item"
            elif marker := self.match(_NOTE, at):
                self._indents.append(column + 4)
                at = marker.end()
            elif marker := self.match(r">[ \t>]*+", at):
                self._quotes += marker[0].count(">")
                column, at = column + len(marker[0]), marker.end()
            elif end := self._read_leaf(at, column):
                return end
            else:
                break
            check_nesting(len(self._indents) + self._quotes)
        return self._read_paragraph(at, kind)

    def _read_leaf(self, at: int, column: int) -> int:
        """Read anything but a paragraph; 0 if there is no such thing here."""
        first = self.text[at : at + 1]
        if first in ("", "\n"):
            return at
        if first == "#" and (heading := self.match(r"(#{1,6})(?:[ \t]++|$)(.*+)", at)):
            title = heading[2].rstrip()
            title = bare if (bare := title.rstrip("#")).endswith(" ") else title
            start = heading.start(2)
            return self.line_end(self.prose(start, start + len(title), "heading", len(heading[1])))
        if first in "`~" and (fence := self.match(r"(`{3,}+(?=[^`\n]*+$)|~{3,}+)[ \t]*+.*+", at)):
            return self._read_fence(fence, column)
        if (end := self.skip(_NO_PROSE, at)) > at:
            if first == "[" and (title := self.match(_LINK_TITLE, at, end)):
                self.prose(*title.span(1))
            return self.comment(at, self.line_end(end))
        if first == "|":
            return self.prose(at, self.line_end(at), "cell")
        if first in "!?=" and (box := self.match(r'(?:!!!|\?\?\?\+?|===[+!]*+)[ \t]++[^"\n]*+(?:"(.*)")?.*+', at)):
            self._indents.append(column + 4)
            return self.line_end(self.prose(*box.span(1))) if box[1] else self._read_untitled_box(box)
        if first == ":" and (api := self.match(_GENERATED_PAGE, at)):
            return self.listing(at, api.end())
        if first in ":/" and (fence := self.match(r"(::++|///++)[ \t]*+.*+", at)):
            return self._read_container(fence, column)
        return 0

    def _read_untitled_box(self, box: Match) -> int:
        return self.prose(self.skip(r"\S++\s++\S*+(?: inline(?: end)?)?", box.start(), box.end()), box.end())

    def _read_paragraph(self, start: int, kind: ParagraphKind) -> int:
        if self._quotes:
            end = self._quoted_paragraph_end(start)
        else:
            end = self.skip(_HTML_PARAGRAPH if self.text[start] == "<" else _PARAGRAPH, start)
        if self.text[end + 1 : end + 2] not in ("", "\n"):
            if self.match(_TABLE_RULE, end):
                return self._read_table(start, end)
            if kind == "text" and (rule := self.match(_SETEXT_RULE, end)):
                return max(self.prose(start, end, "heading", 1 if rule[1][0] == "=" else 2), rule.end())
        is_component = self.text[start] == "<" and self.match(r"</?[A-Z][a-z]", start)
        if is_component and (children := self.match(rf"{BLANK_LINES}( {{4,}}+)\S", end)):
            self._indents.append(len(children[1]))  # some sites read .md as MDX
        self._in_paragraph = True
        return self.prose(start, end, kind)

    def _quoted_paragraph_end(self, start: int) -> int:
        end = self.line_end(start)
        while (line := self.match(rf"\n([ \t>]*+)(?!{_INTERRUPTION}).*+", end)) and line[1].count(">") <= self._quotes:
            end = line.end()
        return end

    def _read_table(self, start: int, header_end: int) -> int:
        """A table whose rows need not begin with a border."""
        if (header := self.text.rfind("\n", start, header_end)) >= 0:
            start = self.prose(start, header)
        end = self.prose(start, max(start, header_end), "cell")
        while row := self.match(r"\n[ \t>]*+(?=.*\|)(.++)", end):
            end = row.end() if self.match(_RULE, row.start(1)) else self.prose(*row.span(1), "cell")
        return end

    def _read_fence(self, fence: Match, column: int) -> int:
        close = self._closing_fence(fence, column)
        directive = self.match(r"[ \t]*+\{([\w:-]++)\}", fence.end(1))
        if directive and directive[1] == "eval-rst" and close:
            from lexling.markup.rst import Rst

            self.embed(Rst, self.text[fence.end() : close.start()], fence.end())
        elif directive and not roles.holds_code(directive[1]):
            if close:
                self._closers.append(close.start(2))
                check_nesting(len(self._closers))
            return self._read_directive(directive)
        elif close:
            self.listing(fence.end(), close.start())
        else:
            return self.listing(fence.end(), self.skip(r"(?:\n(?![ \t>]*+$).*+)*+", fence.end()))
        return close.end()

    def _closing_fence(self, fence: Match, column: int) -> Match | None:
        """A fence that never closes costs its own lines, and not the prose up to the next listing."""
        marks, position = fence[1], fence.end()
        for _ in range(_MOST_INNER_FENCES):
            if not (line := self.closer(rf"\n([ \t>]*+)({marks[0]}{{3,}}+)[ \t]*+(.*+)", position)):
                break
            if len(line[2]) >= len(marks) and width(line[1]) < column + 4 and line[1].count(">") <= self._quotes:
                if not line[3]:
                    return line
                if line[2] == marks and self.match(r"\n[ \t>]*+\n", self.text.rfind("\n", 0, line.start())):
                    break
            position = line.end()
        self.unclosed = True
        return None

    def _read_container(self, fence: Match, column: int) -> int:
        """A line such as `::: tip Title`. What it encloses is read as it comes."""
        if directive := self.match(r"[ \t]*+\{([A-Za-z][\w:-]*+)\}", fence.end(1)):
            if roles.holds_code(directive[1]) and (close := self._closing_fence(fence, column)):
                return self.listing(fence.end(), close.end())
            return self._read_directive(directive)
        start = self.skip(r"[ \t]*+[\w.-]*+[ \t|]*+", fence.end(1))
        if self.match(r"[\w-]++=", start):
            read_attributes(self, start, fence.end())
            start = fence.end()
        return self.prose(start, fence.end())

    def _read_directive(self, directive: Match) -> int:
        """The argument and the options of a MyST directive."""
        end = self.line_end(directive.end())
        if roles.has_prose_argument(directive[1], self.text[directive.end() : end]):
            end = self.prose(directive.end(), end)
        end = self.skip(r"\n[ \t]*+---[ \t]*+(?=\n[ \t]*+[\w-]++:)", end)
        while option := self.match(r"\n[ \t]*+(?::([\w-]++)|([a-z][\w-]*+)):(?!\S)(.*+)", end):
            end = self.prose(*option.span(3)) if (option[1] or option[2]) in roles.PROSE_OPTIONS else option.end()
        return end
