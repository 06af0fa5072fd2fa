"""Inline actions and rules that several formats share."""

from re import escape

from lexling.markup.patterns import Match, compiled
from lexling.markup.scanner import DIRECTIVE_NAME, PLACEHOLDER, Action, Rule, Scanner

# Four words in a row: a sign that a stray mark has paired with another, across prose.
WORDS = r"(?<![\w\\{])[A-Za-z]{2,20}+,?(?:\s[a-z]{1,20}+,?){2}\s[a-z]{3}"


def drop(scanner: Scanner, match: Match) -> int:
    return scanner.put(*match.span())


def placeholder(scanner: Scanner, match: Match) -> int:
    return scanner.put(match.start(), match.end(), PLACEHOLDER)


def reference(scanner: Scanner, match: Match) -> int:
    return scanner.put_reference(*match.span())


def split(scanner: Scanner, match: Match) -> int:
    return scanner.split(*match.span())


def cell_border(scanner: Scanner, match: Match) -> int:
    return scanner.split(*match.span()) if scanner.kind == "cell" else match.end()


def comment(scanner: Scanner, match: Match) -> int:
    return scanner.put(match.start(), scanner.comment(*match.span()))


def code(scanner: Scanner, match: Match) -> int:
    """The first group is code."""
    scanner.code.append(match[1])
    return scanner.put(match.start(), match.end(), PLACEHOLDER)


def unescape(scanner: Scanner, match: Match) -> int:
    """The character after the first stands for itself."""
    scanner.put(match.start(), match.start() + 1)
    return match.end()


def unwrap(scanner: Scanner, match: Match) -> int:
    """The first group is prose. What follows it must begin with the character of some rule, or of a `landing`."""
    scanner.jumps[match.end(1)] = match.end(), ""
    return scanner.put(match.start(), match.start(1))


def landing(characters: str) -> Rule:
    """Has the scanner stop at characters that begin no markup, because its `jumps` may begin with them."""
    return characters, "(?!)", drop


def becomes(replacement: str) -> Action:
    return lambda scanner, match: scanner.put(match.start(), match.end(), replacement)


def long_comment(closer: str, opener: str = "") -> Action:
    """A comment that may hold blank lines. If it never closes, only its opening mark is left out."""

    def action(scanner: Scanner, match: Match) -> int:
        close = scanner.closer(closer, match.end(), opener)
        return scanner.put(match.start(), scanner.comment(match.start(), close.end()) if close else match.end())

    return action


def delimited(closer: str, replacement: str = PLACEHOLDER) -> Action:
    """Everything up to a closing pattern in the same paragraph is replaced."""

    def action(scanner: Scanner, match: Match) -> int:
        close = scanner.search(closer, match.end(), scanner.end)
        return scanner.put(match.start(), close.end(), replacement) if close else 0

    return action


def code_span(scanner: Scanner, match: Match) -> int:
    """Code between two runs of backticks of the same length."""
    ticks = match[0]
    close = len(ticks) < 10 and scanner.search(f"{ticks}(?<!`{ticks})(?!`)", match.end(), scanner.end)
    if not close:
        return match.end()
    scanner.listing(match.end(), close.start())
    return scanner.put(match.start(), close.end(), PLACEHOLDER)


def emphasis(inside_words: bool) -> Action:
    """Marks vanish if they pair up: one before a word, and a later one after a word."""
    ends_word = "" if inside_words else r"(?![^\W_])"

    def action(scanner: Scanner, match: Match) -> int:
        text, (start, end), run = scanner.text, match.span(), match[0]
        before, after = text[start - 1 : start] or " ", text[end] if end < scanner.end else " "
        closes = not before.isspace() and (inside_words or not after.isalnum())
        opens = not after.isspace() and (inside_words or not before.isalnum())
        if closes and run in scanner.marks:
            scanner.marks.remove(run)
        elif opens and scanner.search(rf"{escape(run[0])}(?<=\S.){ends_word}", end, scanner.end):
            scanner.marks.add(run)
        elif not (closes and any(run[0] * length in scanner.marks for length in (1, 2, 3))):
            return end
        return scanner.put(start, end)

    return action


def scheme_start(scanner: Scanner, colon: int) -> int:
    """Where the lower-case name before a colon begins."""
    name = compiled(r"(?:[a-z][a-z0-9+]*+)?\Z").search(scanner.text, max(scanner.copied, colon - 16), colon)
    return name.start() if name else colon


def _url(scanner: Scanner, match: Match) -> int:
    start = scheme_start(scanner, match.start())
    url = match[0].rstrip(".,:;!?'*_~)")
    return start < match.start() and scanner.put(start, match.start() + len(url), PLACEHOLDER)


def _entity(scanner: Scanner, match: Match) -> int:
    from html import unescape as decode  # its table takes a few milliseconds to load
    from html.entities import html5

    decoded = decode(match[0]) if match[0][1] == "#" else html5.get(match[0][1:], PLACEHOLDER)
    return scanner.put(match.start(), match.end(), decoded.replace("\xa0", " "))


def _dollar_maths(scanner: Scanner, match: Match) -> int:
    """Dollars also mark prices and shell variables, between which there is prose."""
    content, after = match[1], scanner.text[match.end() : match.end() + 1]
    tight = not content[0].isspace() and not content[-1].isspace() and not after.isdigit()
    if tight and (not after.isalpha() or " " not in content):
        return placeholder(scanner, match)
    formula = scanner.search(r"\\[A-Za-z]|[_^]\{|\^\w| = ", *match.span(1))
    if formula and content[0].isspace() == content[-1].isspace() and not scanner.search(WORDS, *match.span(1)):
        return placeholder(scanner, match)
    return 0


def _bare_directive(scanner: Scanner, match: Match) -> int:
    start = match.start() - len("lexling")
    directive = scanner.match(rf"{DIRECTIVE_NAME}(?:(?<=words).*+|[ \t]*+$)", start, scanner.end)
    return comment(scanner, directive) if directive and start >= scanner.copied else 0


# Where there are no comments, or all is comment, a directive needs no marks if it ends its line.
BARE_DIRECTIVE: Rule = (":", r":(?<=lexling:)", _bare_directive)
DOLLAR_MATHS: Rule = ("$", r"\$((?:[^$`\\]|\\[\s\S])++|`[^`]++`)\$", _dollar_maths)
URL: Rule = (":", r""":(?://|(?<=\bdata:)(?=[a-z]++/))[!#-;=?-Z^_a-z~]++""", _url)
ENTITY: Rule = ("&", r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});", _entity)
VARIABLE: Rule = ("<", r"<[\w.+@-]++>", placeholder)  # as in "give a <name>", or an e-mail address
# As in `name', whose backtick must not pair with the next one. A quote before a closing backtick, as in `f('a')`,
# closes nothing.
OLD_QUOTES: Rule = ("`", r"`([^\s`'][^`'\n]{0,60}+)(?<=[\w)*>\]./-])'(?![\w'`]|[^`\n]*[^\s(\[\"`]`)", code)
CODE_SPAN: Rule = ("`", r"`++", code_span)
