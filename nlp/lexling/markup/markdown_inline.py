"""The markup inside a Markdown paragraph, with the extensions that documentation sites use."""

from re import escape

from lexling.markup import inline, tags, templates
from lexling.markup.patterns import Match
from lexling.markup.roles import read_named_role
from lexling.markup.scanner import PLACEHOLDER, Rule, Scanner

_TARGET = (
    r"\(\s*+(?:<[^<>\n]*+>|(?:\{[{%][^{}]*+\}|\S(?!\Z))*+)"
    r"""(?:\s++(?:"([^"]*+)"|'([^']*+)'|=\d\w*+))?\s*+\)\Z"""
)
# An address with spaces is no link in CommonMark, but several tools take it for one.
_LOOSE_TARGET = r"\([^\s()]*?[/#][^()]*+\)|\([^()\n]*\.[a-z]{2,4}\)"
# Python's names, which writers forget to put in backticks.
_SPECIAL_NAMES = "init|repr|str|eq|len|iter|dict|name|main|all|future|proto|a?enter|a?exit|(?:get|set|del)[a-z]*"
_NOT_MATHS = r"`|[.?!)]\s++[A-Z][a-z]++,? [a-z]++ [a-z]"  # what lies between two mentions of `$$`
_ATTRIBUTE = r"""(?:[.#][^\s{}]++|[\w-]++=(?:"[^"{}]*+"|'[^'{}]*+'|[^\s{}]*+))"""
_ATTRIBUTE_LIST = rf"\{{(?::[^{{}}]*+|[ \t]*+(?:{_ATTRIBUTE}[ \t,]*+|(?:-(?![\w-])|=\w++)[ \t]*+)++)\}}"


def _link(scanner: Scanner, match: Match) -> int:
    start, label = match.span()
    text, image = scanner.text, label - start == 2
    if not (after := scanner.pair(label - 1, scanner.end)):
        return 0
    end = after
    if text.startswith("(", after, scanner.end):
        end = _target_end(scanner, after)
    elif text.startswith("[", after, scanner.end):
        end = scanner.skip(r"\[[^\[\]]*+\](?!\()", after, scanner.end)
    if end == after and (scanner.follows_word(start) or text.startswith("(", after, scanner.end)):
        return 0  # as in items[0]
    if image:
        scanner.aside(label, after - 1)
        return scanner.put_reference(start, end)
    scanner.jumps[after - 1] = end, " " if text.startswith("[", end, scanner.end) else ""
    return scanner.put(start, label, " " if scanner.follows_word(start) else "")


def _target_end(scanner: Scanner, start: int) -> int:
    end = scanner.skip(r"\([^\s()\\]*+\)", start, scanner.end)
    if end == start and (end := scanner.pair(start, scanner.end)):
        if end - start < 2000 and (target := scanner.match(_TARGET, start, end)):
            if target.lastindex:
                scanner.aside(*target.span(target.lastindex))
            return end
        return end if end - start >= 2000 else scanner.skip(_LOOSE_TARGET, start, end)
    return end or start


def _inline_footnote(scanner: Scanner, match: Match) -> int:
    if end := scanner.pair(match.start() + 1, scanner.end):
        scanner.aside(match.end(), end - 1)
    return end and scanner.put(match.start(), end)


def _display_maths(scanner: Scanner, match: Match) -> int:
    close = scanner.search(r"\$\$", match.end(), scanner.end)
    starts_line = scanner.starts_line(match.start(), " \t>")
    if close and not starts_line and scanner.search(_NOT_MATHS, match.end(), close.start()):
        return match.end()
    if not close and starts_line:
        close = scanner.closer(r"\$\$", match.end(), r"\n[ \t]*+\n[ \t>]*+(?:\$\$|[A-Z][a-z]*+ [a-z]++ [a-z])|^#")
    return scanner.put_reference(match.start(), close.end()) if close else match.end()


def _environment(scanner: Scanner, match: Match) -> int:
    """Its lines may look like list items."""
    closer = rf"\\end\{{{escape(match[1])}\}}"
    close = scanner.search(closer, match.end(), scanner.end)
    if not close and scanner.starts_line(match.start(), " \t>"):
        close = scanner.closer(closer, match.end(), rf"\\begin\{{{escape(match[1])}\}}")
    return scanner.put(match.start(), close.end(), PLACEHOLDER) if close else 0


def _bracketed_maths(scanner: Scanner, match: Match) -> int:
    """An escaped bracket may also be only a bracket."""
    close = scanner.search(r"\\\)" if match[0][-1] == "(" else r"\\\]", match.end(), scanner.end)
    sign = close and scanner.search(r"[\\^_=+]", match.end(), scanner.end)
    if not close or not sign:
        return 0
    start, end = match.end(), close.start()
    is_padded = scanner.text[start].isspace() and scanner.text[end - 1].isspace()
    if sign.end() < end or end - start < 5 or (is_padded and not scanner.search(inline.WORDS, start, end)):
        return scanner.put(match.start(), close.end(), PLACEHOLDER)
    return 0


def _quote_marks(scanner: Scanner, match: Match) -> int:
    return inline.drop(scanner, match) if scanner.starts_line(match.start()) else match.end()


def _attributes(scanner: Scanner, match: Match) -> int:
    tags.read_attributes(scanner, *match.span())
    return inline.drop(scanner, match)


RULES: tuple[Rule, ...] = (
    inline.CODE_SPAN,
    ("*", r"\*++", inline.emphasis(inside_words=True)),
    ("_", rf"__(?:{_SPECIAL_NAMES}|[a-z]++_[a-z]++)__", inline.placeholder),
    ("_", r"_++", inline.emphasis(inside_words=False)),
    ("~=^", r"~~|==|\^\^", inline.emphasis(inside_words=False)),
    ("+", r"\+\+(?<!\w..)[\w-]++(?:\+[\w-]++)*+\+\+", inline.placeholder),
    ("^", r"\^\[", _inline_footnote),
    ("%", r"%%(?<!\S%%)[^%]++%%(?!\w)", inline.comment),
    ("[", r"\[\^[^\s\[\]]++\]|\[![\w-]++\][-+]?(?![(\[])|\[![\w-]++ ?\[[^\[\]]*+\]\([^()]*+\)\]", inline.drop),
    ("[", r"\[\[[^\[\]|\n]++\|([^\[\]]++)\]\]", inline.unwrap),
    ("[!", r"!?\[\[[^\[\]\n]++\]\](?!\()", inline.reference),
    ("[{", r"\[#[a-z][\w-]*+\](?=[ \t]*+$)|\{/\* #[\w-]++ \*/\}", inline.drop),  # a heading's anchor
    ("[!", r"!?\[", _link),
    ("|", r"\|", inline.cell_border),
    inline.landing("]"),
    inline.URL,
    (":", r":(?<![\w:].)[a-z0-9_+-]{2,}+:(?!\w)", inline.reference),
    (":", r":(?<![\w:].)[a-z][\w-]*+(?=[\[{])", inline.drop),
    ("<", r"<(?:[A-Za-z][\w+.-]*+:|[\w.+-]++@)[^\s<>]*+>", inline.placeholder),
    *tags.RULES,
    (">", r">[ \t>]*+", _quote_marks),
    *templates.RULES,
    ("{", r"\{([\w:-]++)\}`([^`]++)`", read_named_role),
    ("{", _ATTRIBUTE_LIST, _attributes),
    ("$", r"\$\$", _display_maths),
    inline.DOLLAR_MATHS,
    ("\\", r"\\\\?[(\[]", _bracketed_maths),
    ("\\", r"\\begin\{([A-Za-z*]{1,30}+)\}", _environment),
    ("\\", r"\\[!-/:-@\[-`{-~]", inline.unescape),
    ("\\", r"\\(?= ?$)", inline.drop),
    ("\\", r"\\@?(?:[a-z]*ref|cite[a-z]*+|label)[{(][^{}()]*+[})]", inline.reference),
    ("@", r"@(?<!\w.)(?:\{[^{}]*+\}|\w(?:[:./-]?\w)*+)", inline.placeholder),
)
