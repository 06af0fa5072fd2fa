"""Web pages and their templates."""

from lexling.markup import inline, tags, templates
from lexling.markup.front_matter import read_front_matter
from lexling.markup.scanner import Rules, Scanner

# Blank lines mean nothing here. A line that begins with one of these tags surely begins another paragraph.
_BLOCK = r".*+(?:\n(?![ \t]*+<(?i:p|div|li|[uod]l|tr|table|h[1-6]|section|pre|dt|dd)[ \t>]).*+)*+"


class Html(Scanner):
    rules = Rules(
        *tags.RULES,
        *templates.RULES,
        inline.URL,
        ("\\", r"\\\(", inline.delimited(r"\\\)")),
        ("\\", r"\\\[", inline.delimited(r"\\\]")),
        ("$", r"\$\$", inline.delimited(r"\$\$")),
    )

    def paragraph_end(self, position: int) -> int:
        return self.skip(_BLOCK, position)

    def read_block(self, start: int) -> int:
        return read_front_matter(self, start) or self.skip(r"\n?", self.prose(start, self.paragraph_end(start)))
