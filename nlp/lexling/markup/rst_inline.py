"""The markup inside a reStructuredText paragraph."""

from lexling.markup import inline
from lexling.markup.patterns import Match
from lexling.markup.roles import read_named_role, read_role
from lexling.markup.scanner import PLACEHOLDER, Rule, Scanner

_ROLE = r"[\w+.-]++(?::[\w+.-]++){0,3}"


def _literal(scanner: Scanner, match: Match) -> int:
    close = scanner.search(r"``(?!`)(?<=\S``)", match.end(), scanner.end)
    if not close:
        return match.end()
    scanner.listing(match.end(), close.start())
    return scanner.put(match.start(), close.end(), PLACEHOLDER)


def _interpreted(scanner: Scanner, match: Match) -> int:
    """Text in single backticks is a link, or has a role after it; else it is most often a name in the code."""
    if match[2] and match[2][0] == ":":
        return read_role(scanner, match, match[2].strip(":"), 1)
    is_wording = (match[2] and match[1][0] != "<") or scanner.search(inline.WORDS, *match.span(1))
    return read_role(scanner, match, "title" if is_wording else "code", 1)


ROLE: Rule = (":", rf":({_ROLE}):`([^`]++)`", read_named_role)
RULES: tuple[Rule, ...] = (
    ("`", r"``(?=\S)", _literal),
    ("`", rf"`(?<![^\W_]`)([^\s`][^`]*+)(?<=\S)`(__?|:{_ROLE}:)?", _interpreted),
    ROLE,
    inline.URL,
    ("*", r"\*++", inline.emphasis(inside_words=False)),
    ("_", r"_(?<=[^\W_]_)_?(?!\w)|_(?=`)", inline.drop),
    ("[", r"\[(?:\d++|[#*][\w-]*+)\]_", inline.drop),
    ("[", r"\[[\w.-]++\]_", inline.reference),
    ("|", r"\|(?<!\w\|)[^\s|][^|\n]*+(?<=\S)\|_{0,2}+", inline.placeholder),
    ("\\", r"\\\s", inline.drop),
    ("\\", r"\\(?:[\W_]|(?<=[`*|]\\)\w)", inline.unescape),
    inline.DOLLAR_MATHS,
    inline.VARIABLE,
    ("{", r"\{\{[^{}]*+\}\}|\{%[^{}]*+\}", inline.placeholder),
)
