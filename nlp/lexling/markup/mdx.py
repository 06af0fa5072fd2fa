"""MDX: Markdown with JavaScript modules and expressions, in which indentation means nothing."""

from typing import ClassVar

from lexling.markup import inline, markdown_inline
from lexling.markup.markdown import Markdown
from lexling.markup.patterns import BLANK_LINES, CHUNK, Match
from lexling.markup.scanner import PLACEHOLDER, Rules, Scanner

_STATEMENT = (
    r"""import ++(?:[{*"']|[\w$]++(?:,| ++from ++["']| ++[{*]))"""
    r"|export ++(?:[{*]|(?:const|let|var|function|default|async|class)\b|(?:type|interface|enum) \w++ ?[=<{])"
)


def _expression(scanner: Scanner, match: Match) -> int:
    start = match.start()
    end = scanner.pair(start, scanner.end) or (scanner.far_pair(start) if scanner.starts_line(start, " \t") else 0)
    return end and scanner.put(start, scanner.listing(start, end), PLACEHOLDER)


class Mdx(Markdown):
    rules = Rules(
        ("{", r"\{\s*+/\*", inline.long_comment(r"\*/\s*+\}", r"\{/\*")),
        ("{", r"""\{["'] ["']\}""", inline.becomes(" ")),
        *markdown_inline.RULES,
        ("{", r"\{", _expression),
    )
    has_indented_code = False
    not_brackets: ClassVar = {"{": r"""'(?<!\w')[^'\n]{0,500}+'|"[^"\n]{0,500}+"|`[^`]{0,5000}+`"""}

    def read_block(self, start: int) -> int:
        if not self.match(BLANK_LINES + f"(?:{_STATEMENT})", start):
            return super().read_block(start)
        # A statement goes on after a blank line, if what follows is indented or closes a bracket.
        end = self.skip(rf"{BLANK_LINES}{CHUNK}(?:\n{BLANK_LINES}(?=[ \t]++\S|[)\]}}]){CHUNK})*+", start)
        if self.text.count("`", start, end) % 2 and (close := self.closer("`", end)):  # a template may hold anything
            end = self.skip(CHUNK, close.end())
        return self.skip(BLANK_LINES, self.listing(start, end))
