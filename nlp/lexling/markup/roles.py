"""What Sphinx's roles and directives hold, in reStructuredText and in MyST Markdown alike."""

from lexling.markup.patterns import Match, compiled, names
from lexling.markup.scanner import PLACEHOLDER, Scanner

_PROSE_ROLES = names("abbr dfn emphasis strong term title title-reference t guilabel menuselection")
_CODE_ROLES = names("""
    attr class cmdoption code command const data envvar exc file func kbd literal macro math member meth method mod obj
    option paramref phpclass phpfunction phpmethod regexp samp type
""")
_LISTING = (
    r"(?i).*(?:code|literal|math|graphviz|-cli$|uml|mermaid|diag$|doctest|ipython|jupyter|console|output|snippet|tikz|plot$)"
    r"|(?:(?:di)?graph|raw|toctree|autosummary|productionlist|testsetup|testcleanup|index|meta|include|highlight|prompt|dot|role"
    r"|bibliography|argparse|click|ditaa|exec|terminal|grammar|todolist"
    # Quarto and R Markdown name a cell's language as MyST names a directive.
    r"|bash|c|cpp|s?css|d3|fortran|go|haskell|html|java|javascript|js|json|julia|latex|lua|markdown|matlab|node|octave|ojs"
    r"|perl|powershell|pyodide|python|r|rcpp|ruby|rust|sas|scala|sh|shell|sql|stan|stata|typescript|verbatim|webr|yaml|zsh)$"
)
_TITLED = names("""
    admonition attention card caution centered contents csv-table danger dropdown error grid-item-card hint important
    list-table note replace rubric seealso sidebar table tip todo topic warning
""")
_TABS = names("group-tab tab tab-item")
PROSE_OPTIONS = names("alt caption header synopsis title description")


def holds_code(directive: str) -> bool:
    return bool(compiled(_LISTING).match(directive[:60]))


def has_prose_argument(directive: str, argument: str) -> bool:
    """A tab's label in lower case is mostly the name of a language or a tool."""
    return directive.lower() in _TITLED or (directive in _TABS and argument.lstrip()[:1].isupper())


def read_role(scanner: Scanner, match: Match, role: str, group: int) -> int:
    """Read a role whose content is a group of the match. A link's own wording is prose; its target is not."""
    start, end = match.span(group)
    role = role.rpartition(":")[2]
    link = scanner.match(r"[^<]*+(?=<)(?:[\s\S]*\s(?=<))?", start, end) if scanner.text[end - 1] == ">" else None
    target = link.end() if link else -1  # which may hold brackets of its own
    is_wording = role not in _CODE_ROLES or scanner.match(r"[A-Za-z]++ [a-z]++[a-z ]*+<", start, end)
    if target > start and is_wording and not scanner.match(r"[^\s_.(:]*+[_.(:]\S++\s*+\Z", start, target):
        scanner.jumps[target] = match.end(), ""
    elif role in _PROSE_ROLES:
        scanner.jumps[end] = match.end(), ""
    else:
        scanner.listing(start, end)
        return scanner.put(match.start(), match.end(), PLACEHOLDER)
    return scanner.put(match.start(), start)


def read_named_role(scanner: Scanner, match: Match) -> int:
    """The groups are the role's name and its content."""
    return read_role(scanner, match, match[1], 2)
