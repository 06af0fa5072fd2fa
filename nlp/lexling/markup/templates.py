"""The tags of site generators: Liquid, Jinja, Handlebars, Vue and Hugo."""

from lexling.markup import inline
from lexling.markup.patterns import Match, names
from lexling.markup.scanner import PLACEHOLDER, Rule, Scanner
from lexling.markup.tags import read_attributes

_LISTINGS = names("""
    code code-toggle codeblock goat graphviz highlight javascript katex math mermaid plantuml prism schema stylesheet
""")
_CONTROL = names("""
    assign autoescape block blocktrans blocktranslate capture case filter for if ifversion macro raw set spaceless
    unless verbatim with
""")


def _tag(scanner: Scanner, match: Match) -> int:
    """A tag that does something, or a shortcode. A few of them enclose code."""
    start, liquid, name = match.start(), match[1] == "%", match[3]
    opening, tag_end = (r"\{%-?\s*+", r"%\}") if liquid else (r"\{\{[<%]\s*+", r"[>%]\}\}")
    close = scanner.search(tag_end, match.end(), scanner.end)
    if not close and name and scanner.starts_line(start):  # a long value may hold blank lines
        close = scanner.closer(tag_end, match.end(), opening)
    if not close:
        return 0
    end, closing = close.end(), bool(match[2]) or name.startswith("end")
    if not closing and (name in _LISTINGS or name == "comment"):
        closer = rf"{opening}(?:end|/\s*+){name}\b[^{{}}]*+\}}++"
        if last := scanner.closer(closer, end, rf"{opening}{name}\b"):
            (scanner.comment if name == "comment" else scanner.listing)(end, last.start())
            end = last.end()
    read_attributes(scanner, match.end(), close.start())
    if scanner.starts_line(start) and scanner.match(r"[ \t]*+$", end, scanner.end):
        return scanner.split(start, end)
    if closing or (liquid and name in _CONTROL):
        return scanner.put(start, end)
    return scanner.put_reference(start, end)


def _value(scanner: Scanner, match: Match) -> int:
    end = scanner.pair(match.start(), scanner.end)
    return end and scanner.put(match.start(), end, PLACEHOLDER)


RULES: tuple[Rule, ...] = (
    ("{", r"\{(%|\{[<%])(?:-|/\*)?\s*+(/?)\s*+([\w.-]*+)", _tag),
    ("{", r"\{\{", _value),
    ("{", r"\{#-?\s", inline.long_comment(r"#\}", r"\{#")),
)
