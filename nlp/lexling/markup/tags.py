"""HTML and JSX tags, in web pages and in Markdown."""

from lexling.markup import inline
from lexling.markup.patterns import Match, compiled, names
from lexling.markup.scanner import PLACEHOLDER, Rule, Scanner
from lexling.text.prose import ParagraphKind

_BLOCK_TAGS = names("""
    address article aside base blockquote body button caption center col colgroup dd details dialog dir div dl dt
    fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html iframe label
    legend li link main menu meta nav noscript ol optgroup option p picture section select source summary table tbody td
    template tfoot th thead title tr track ul video audio
""")
_INLINE_TAGS = names("""
    a abbr acronym b bdi bdo big cite data del dfn em font i ins mark nobr q rb ruby s small span strike strong sub sup
    time u wbr
""")
_TEXT_TAGS = (_INLINE_TAGS | _BLOCK_TAGS) - {"html", "body"}
_CODE_TAGS = names("code kbd math samp svg tt var Code Math InlineMath")
_LISTING_TAGS = names("listing pre script style textarea xmp CodeBlock BlockMath Mermaid")
_HIDDEN_TAGS = names("rp rt")
_KINDS: dict[str, ParagraphKind] = {"li": "item", "dt": "item", "dd": "item", "td": "cell", "th": "cell"}

_ATTRIBUTES = r"""(?:[^<>{}"']++|"[^"]*+"|'[^']*+')*+"""
_PROSE_NAMES = "alt|alt-text|title|aria-label|aria-description|placeholder|label|caption|summary|description"
_VALUE = r"""\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')"""
_DESCRIBES_PAGE = r"""(?i)(?:name|property)=["']?(?:og:|twitter:)?(?:description|title)\b"""
_IS_BUTTON = r"""(?i)\stype=["']?(?:submit|button|reset)\b"""
_NOT_FOR_CHECKING = (
    r"""(?i)\s(?:translate=["']?no\b|spellcheck=["']?false|((?:xml:)?lang=["']?+(?!en\b)\w)"""
    r"""|class=["']?(?:[\w-]++ ){0,9}(?:notranslate|material-(?:icons|symbols)|mermaid|math)\b)"""
)


def read_attributes(scanner: Scanner, start: int, end: int, prose_names: str = _PROSE_NAMES) -> None:
    """The values that a reader gets to see are paragraphs."""
    if scanner.text.find("=", start, end) >= 0:
        for match in compiled(rf"""(?<![\w:@.-])([\w-]++){_VALUE}|"[^"]*+\"""").finditer(scanner.text, start, end):
            if match[1] and f"|{match[1].lower()}|" in f"|{prose_names}|":
                scanner.aside(*match.span(match.lastindex or 0))


def _tag_end(scanner: Scanner, position: int, end: int) -> int:
    while (position := scanner.skip(_ATTRIBUTES, position, end)) < end:
        if scanner.text[position] == ">":
            return position + 1
        if scanner.text[position] != "{" or not (position := scanner.pair(position, end)):
            break
    return 0


def _element_end(scanner: Scanner, name: str, start: int, end: int) -> Match | None:
    """In Markdown, a tag in the middle of a line may be only a mention, so it must close in its paragraph."""
    closer = rf"</(?i:{name})\s*+>"
    if close := scanner.search(closer, end, scanner.end):
        return close
    if scanner.format == "html" or scanner.starts_line(start, " \t>"):
        return scanner.closer(closer, end, "" if name == "script" else rf"<(?i:{name})[\s>]")
    return None


def _tag(scanner: Scanner, match: Match) -> int:
    start, end = match.start(), _tag_end(scanner, match.end(), scanner.end)
    if not end and scanner.format == "mdx" and scanner.starts_line(start):  # its code may hold blank lines
        end = _tag_end(scanner, match.end(), scanner.horizon)
        scanner.unclosed |= not end
    if not end and match[2] in _TEXT_TAGS:  # a stray quote or brace
        loose = scanner.match(r"\s++[\w-]++=[^<>]*+>", match.end(), scanner.end)
        end = loose.end() if loose else 0
    if not end:
        return 0
    text, closing, name = scanner.text, match[1], match[2]
    if name.isupper() or scanner.format == "html":
        name = name.lower()
    empty = text[end - 2] == "/"
    if not closing:
        if not empty and (after := _opaque_element(scanner, name, start, end)):
            return after
        read_attributes(scanner, match.end(), end, _shown_attributes(scanner, name, start, end))
    if name in _INLINE_TAGS:
        # Style sheets set such neighbours apart. A single letter is more likely a word's initial.
        apart = closing and text.startswith(("<a ", "<a>", "<span"), end) and start - scanner.copied > 1
        return scanner.put(start, end, " " if apart else "")
    if name == "br":
        return scanner.split(start, end) if scanner.kind == "cell" else scanner.put(start, end, " ")
    if name in _BLOCK_TAGS:
        if not closing and name[0] == "h" and name[1].isdigit():
            return scanner.split(start, end, "heading", int(name[1]))
        return scanner.split(start, end, "text" if closing else _KINDS.get(name, "text"))
    if (closing or scanner.starts_line(start)) and scanner.match(r"[ \t]*+$|<", end, scanner.end) and not empty:
        return scanner.split(start, end)
    if closing:
        return scanner.put(start, end)
    if scanner.follows_word(start) and name not in ("img", "input") and not empty:
        return scanner.put(start, end, PLACEHOLDER)  # as in List<String>
    return (
        scanner.put_reference(start, end) if empty or (name.isalpha() and name.islower()) else scanner.put(start, end)
    )


def _shown_attributes(scanner: Scanner, name: str, start: int, end: int) -> str:
    if name == "meta" and scanner.search(_DESCRIBES_PAGE, start, end):
        return "content"
    if name == "input" and scanner.search(_IS_BUTTON, start, end):
        return f"{_PROSE_NAMES}|value"
    return _PROSE_NAMES


def _opaque_element(scanner: Scanner, name: str, start: int, end: int) -> int:
    """Leave out an element whose content is not prose, or not in this document's language."""
    opaque = name in _CODE_TAGS or name in _LISTING_TAGS or name in _HIDDEN_TAGS
    if end - start > 10 and name in _TEXT_TAGS and (mark := scanner.search(_NOT_FOR_CHECKING, start, end)):
        opaque = not mark[1] or name in _INLINE_TAGS or name in ("p", "blockquote")
    if not opaque or not (close := _element_end(scanner, name, start, end)):
        return 0
    if name in _HIDDEN_TAGS:
        return scanner.put(start, close.end())
    scanner.listing(end, close.start())
    if name in _LISTING_TAGS or name in _BLOCK_TAGS:
        return scanner.split(start, close.end())
    return scanner.put(start, close.end(), PLACEHOLDER)


RULES: tuple[Rule, ...] = (
    ("<", r"<sup>[\d\[\],*†]++</sup>", inline.drop),
    ("<", r"<(/?)([A-Za-z][\w.:-]*+)(?=[\s>{]|/>)", _tag),
    ("<", r"<!--", inline.long_comment("-->", "<!--")),
    ("<", r"<!\[CDATA\[", inline.delimited(r"\]\]>", "")),
    ("<", r"<![A-Za-z\[][^<>]*+>|</?>", inline.split),
    ("<", r"<\?", inline.delimited(r"\?>")),
    ("<", r"<%", inline.delimited("%>")),
    inline.ENTITY,
)
