"""The prose of one comment or docstring, without pragmas, disabled code, and the tags of documentation tools."""

from lexling.markup import inline, roles, rst_inline, tags
from lexling.markup.patterns import BLANK_LINES, CHUNK, Match, names, width
from lexling.markup.scanner import Rules, Scanner

_PRAGMA = (
    r"(?i:(?:noqa|nosec|nolint\w*+|nosonar|nopep8|noinspection|nosemgrep|pragma|shellcheck|yamllint|swiftlint|iwyu"
    r"|clang-format|(?:istanbul|[cv]8) ignore|js[hl]int|eslint|hadolint|resharper|spdx|[lg]cov\w++)\b"
    r"|copyright (?:\(c\)|©|\d))|lexling:|-\*-|\+build|#?(?:end)?region ?$|[#@] source\w++=|<reference "
    r"|globals? [\w$]++(?:[,:]|[ \t]*+$)|[a-z][\w-]*+:[a-z]|[a-z-]{2,30}-(?:disable|enable|ignore)\b"
    r"|(?:type|pylint|pyright|pytype|mypy|ruff|flake8|fmt|isort|yapf|cython|distutils|(?:en)?coding|vim?|c[sS]pell"
    r"|frozen_string_literal|typed|rubocop|yaml-language-server|syntax|webpack\w++|doctest|Authors?)[:=]"
    r"|[\w-]++: ?(?:disable|enable|ignore|skip|off|on)\b(?! [a-z])"
)
_ITEM = r"(?:[-*+]|\d{1,2}[.)]|#{1,6})[ \t]++|@ts-\S++"
_TAG = r"[@\\]([A-Za-z]{3,}+|sa)(?![\w.])"
_FIELD = r":(\w++)[^:`\n]*+:(?!\S)"
_RULE = r"[-=~*#/_+^]{3,}+[ \t]*+$"
_ENTRY = r"\*{0,2}+[\w.]++(?:, \*{0,2}+\w++)*+(?:\[[^\n:]*\])?(?: \([^\n:]*\))?(?::| --?)(?!\S)"
_CODE_LINE = (
    r"(?:[a-z][\w*]*+ ){0,2}?[\w.\[\]$*>'\"-]++(?:[ \t]*+[-+*/|:]?=(?!=)|\(.*[(),;:{][ \t]*+$)"
    r"|[})\]]|.*(?:[{}]|\);)[ \t]*+$|\S++(?:\s++\S++){0,2};[ \t]*+$|#?(?:import|include|use) \S++(?: as \w++)?[ \t]*+$"
    r"|from \S++ import |(?:if|elif|for|while|def|class|with) .*[(.=_\[].*:[ \t]*+$|\$ \w"
)
_NEW_PARAGRAPH = rf"[A-Z][a-z]++:[ \t]*+$|{_ITEM}|{_TAG}|{_FIELD}|{_RULE}|```|>>>|\.\. |{_PRAGMA}"
_NAMING_TAGS = names("arg argument param prop property retval tparam typeparam template var")
_TYPING_TAGS = names("exception sa see throw throws")
_CODE_TAGS = names("""
    addtogroup alias augments author callback class const constructor copydoc copyright def default defgroup enum event
    extends file fires function implements import ingroup inheritdoc interface license link member memberof method mixes
    module name namespace package private ref requires rtype since spec subpackage suppress this type typedef vartype
    version
""")
_LISTING_TAGS = names("code dot example examples usage verbatim")
_ENTRY_SECTIONS = names("""
    args arguments attributes methods parameters params raises receives returns throws warns yields also
""")


def _tag_in_braces(scanner: Scanner, match: Match) -> int:
    end = scanner.pair(match.start(), scanner.end)
    return end and scanner.put_reference(match.start(), end)


class DocComment(Scanner):
    rules = Rules(
        ("`", r"`[\w.*/-]++'", inline.placeholder),
        inline.CODE_SPAN,
        rst_inline.ROLE,
        inline.URL,
        inline.BARE_DIRECTIVE,
        ("[", r"\[([^\[\]]++)\](?:\([^\s()]*+\)|\[[^\[\]]*+\])", inline.unwrap),
        ("[", r"\[[\w.:!()]++\](?::[ \t]++\S++[ \t]*+$)?", inline.placeholder),
        ("{", r"\{@", _tag_in_braces),
        ("<", r"<c>[^<>]*+</c>|<[\w.+-]++@[^\s<>]++>", inline.placeholder),
        ("<", r"</?(?:param|returns|remarks|typeparam|exception|value|para|item|example)\b[^<>]*+>", inline.split),
        *tags.RULES,
        ("@\\", r"[@\\](?<!\w.)(?:[acp]|ref|see) \w++", inline.placeholder),
        ("@\\", r"[@\\]\w++\{[^\s{}]*+\}", inline.placeholder),
        ("#/", rf"(?:#|//)[ \t]*+(?:{_PRAGMA}).*+", inline.comment),
        ("(", r"\((?:(?<=TODO\()|(?<=FIXME\()|(?<=NOTE\()|(?<=XXX\())[^()\n]*+\)", inline.drop),
        inline.landing("]"),
    )
    _section = ""  # the last word of its title
    _section_indent = 0
    _indent: int | None = None  # of the last paragraph
    _after_blank = _expects_code = False

    def read_block(self, start: int) -> int:
        line = self.match(rf"({BLANK_LINES})([ \t]*+)", start)
        assert line
        self._after_blank = bool(line[1])
        return self._read_element(line.end(), width(line[2])) + 1

    def _read_element(self, start: int, indent: int) -> int:
        end = self.line_end(start)
        if self.match(_PRAGMA, start):
            return self.comment(start, end)
        if self.match(r"```|~~~(?!~)", start):
            return self._read_listing(start, r"(?:```|~~~).*+")
        if self.match(r">>>", start):
            return self.listing(start, self.skip(CHUNK, start))
        if self._is_code(start, end, indent):
            return self.listing(start, end)
        self._indent, self._expects_code = indent, False
        if title := self.match(r"(?:[A-Z][a-z]++ )?([A-Za-z]++)(?:(:)[ \t]*+$|[ \t]*+\n[ \t]*+---++)", start):
            if not title[2] or not self._section or indent < self._section_indent:
                self._section, self._section_indent = title[1].lower(), indent + bool(title[2])
            self._expects_code = title[1].lower() in _LISTING_TAGS and bool(title[2])
            return self.line_end(max(self.prose(start, title.end(1)), title.end()))
        if directive := self.match(r"\.\. (?:([\w-]++)(?::\w++)?::|_)", start):
            self._expects_code = roles.holds_code(directive[1] or "")
            return self._read_paragraph(directive.end()) if self.search(inline.WORDS, start, end) else end
        if tag := self.match(_TAG, start) or self.match(_FIELD, start):
            return self._read_tag(tag, end)
        if self._section in _ENTRY_SECTIONS and indent >= self._section_indent:
            if indent == self._section_indent and (self.match(r"[^:\n]++ :", start) or self._is_terse(start, end)):
                return self.listing(start, end)
            entry_end = self.listing(start, self.skip(_ENTRY, start))
            return self._read_paragraph(entry_end, indent)
        return self._read_paragraph(self.skip(_ITEM, start))

    def _is_terse(self, start: int, end: int) -> bool:
        return not self.search(inline.WORDS, start, end)

    def _is_code(self, start: int, end: int, indent: int) -> bool:
        """Whether a line is an example or disabled code."""
        if self._indent is not None and indent > self._indent:
            is_set_off = self._after_blank and self._section not in _ENTRY_SECTIONS and not self.match(_ITEM, start)
            if is_set_off and self._is_terse(start, end) and not self.match(r".*[a-z]\.[ \t]*+$", start):
                self._expects_code = True
            if self._expects_code:
                return True
        return bool(self.match(_RULE, start)) or self._is_statement(start, end)

    def _is_statement(self, start: int, end: int) -> bool:
        if end - start > 300 or self.match(rf"{_TAG}|{_FIELD}|TODO|FIXME|.*\{{@", start):
            return False
        return bool(self.match(_CODE_LINE, start, end)) and self._is_terse(start, end)

    def _read_listing(self, start: int, closer: str) -> int:
        close = self.closer(closer, start + 3)
        return self.listing(start, close.end() if close else self.skip(CHUNK, start))

    def _read_tag(self, tag: Match, end: int) -> int:
        name, start = tag[1].lower(), tag.end()
        if name in _LISTING_TAGS:
            return self._read_listing(tag.start(), rf"[@\\]end{name}.*+|(?=\n[ \t]*+@[a-z]{{3}})|\Z")
        if name in _CODE_TAGS and (tag[0][0] == ":" or self._is_terse(start, end)):
            return end
        if tag[0][0] != ":":
            start = self.skip(r"(?:\[[a-z, ]++\])?[ \t]*+", start)
            typed = self.text.startswith(("{", "["), start)
            start = (typed and self.pair(start, end)) or start
            bare_type = name in _TYPING_TAGS or (self.format == "php" and name == "return")
            if name in _NAMING_TAGS or (bare_type and not typed):
                start = self.skip(r"[ \t]*+(?:\S++[ \t]++(?=[$&]))?\S*+(?:[ \t]++(?:-|\[[^\]\n]*+\]))?", start)
        return self._read_paragraph(self.listing(tag.end(), start))

    def _read_paragraph(self, start: int, entry_indent: int | None = None) -> int:
        """In a list of parameters, a paragraph also ends where another entry begins."""
        end = self.line_end(start)
        while (line := self.match(r"\n([ \t]*+)(\S.*+)", end)) and not self.match(_NEW_PARAGRAPH, line.start(2)):
            if self._is_statement(*line.span(2)) or self.match(r".*+\n[ \t]*+---", line.start(2)):
                break
            step = 1 if entry_indent is None else width(line[1]) - entry_indent
            if step < 0 or (step == 0 and self.match(_ENTRY, line.start(2))):
                break
            end = line.end()
        self._expects_code |= self.text[start:end].rstrip().endswith("::")
        return self.prose(start, end)
