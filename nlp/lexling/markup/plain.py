"""Plain text: paragraphs, underlined headings, list items and tab-separated cells."""

from lexling.markup import inline
from lexling.markup.patterns import BLANK_LINES
from lexling.markup.scanner import DIRECTIVE_NAME, Rules, Scanner

_ITEM = r"(?:[-+•]|\*{1,3}+|\d{1,3}[.)])[ \t]++(?=\S)"
_RULE = r"[-=~*_]{3,}+[ \t]*+$"
# A line ends its paragraph if it is too long to have been wrapped and ends a sentence, or if it has columns.
_LAST_LINE = r"(?:.{150,}+(?:(?<=[.!?。！？\"”])|(?<=[.!?。！？\"”] ))|[ \t]*+[^\t\n]++\t[ \t]*+\S)"
_PARAGRAPH = rf"(?:(?!{_LAST_LINE}).*+\n(?![ \t]*+(?:$|{_ITEM}|{_RULE}|[^\t\n]++\t[ \t]*+\S)))*+.*+"
_COMMAND = r"(?:[ \t]*+\$ [a-z.]|[ \t]++(?:\./|(?:sudo|make|cd|git|apt|apt-get|pip|npm|tar|cmake)(?!\S))).*+"
_COMMENT = rf"(?:\[|#|//|<!--|%)[ \t]*+{DIRECTIVE_NAME}(?:(?<=words)[^\]\n]*+)?[ \t]*+(?:\]|-->)?"


class Plain(Scanner):
    rules = Rules(
        ("`", r"``?+([^\s`'](?:[^`'\n]*+))``?+", inline.code),
        ("\t", r"\t++", inline.cell_border),
        ("\n", r"\n[ \t]*+>[> \t]*+", inline.becomes(" ")),
        ("[#/<%", _COMMENT, inline.comment),
        inline.BARE_DIRECTIVE,
    )

    def read_block(self, start: int) -> int:
        start = self.skip(BLANK_LINES, start)
        if self.match(rf"[ \t]*+{_RULE}", start):
            return self.skip(r".*+\n?", start)
        if (command := self.match(_COMMAND, start)) and not self.search(f"{inline.WORDS}|lexling:", *command.span()):
            return self.skip(BLANK_LINES, self.listing(*command.span()))
        content = self.skip(rf"[ \t>]*+(?:{_ITEM})?", start)
        end = self.skip(_PARAGRAPH, content)
        if self.match(r"[^\t\n]++\t[ \t]*+\S", content, end):
            self.prose(content, end, "cell")
        elif (underline := self.match(r"\n([-=])\1\1++[ \t]*+$", end)) and end == self.line_end(content):
            self.prose(content, end, "heading", 1 if underline[1] == "=" else 2)
        else:
            self.prose(content, end, "item" if self.text[start:content].strip(" \t>") else "text")
        return self.skip(BLANK_LINES, end)
