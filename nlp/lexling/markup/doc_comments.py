"""The prose of one comment or docstring, without pragmas, disabled code, and the tags of documentation tools."""

from lexling.markup import inline, roles, rst_inline, tags
from lexling.markup.patterns import BLANK_LINES, CHUNK, Match, names, width
from lexling.markup.scanner import Rules, Scanner

_PRAGMA = (
    r"(?i:(?:noqa|nosec|nolint\w*+|nosonar|nopep8|noinspection|nosemgrep|pragma|shellcheck|yamllint|luacheck|swiftlint|iwyu"
    r"|clang-format|(?:istanbul|[cv]8) ignore|js[hl]int|eslint|hadolint|resharper|spdx|[lg]cov\w++)\b"
    r"|copyright (?:\(c\)|©|\d))|lexling:|-\*-|\+build|\+[a-z]++[:=]|#?cgo "
    r"|[#@]__PURE__|\$NON-NLS|namespace \w++[ \t]*+$|#?(?:end)?region ?$|[#@] source\w++=|<reference "
    r"|globals? [\w$]++[,:]|[a-z][\w-]*+:[a-z]|[a-z-]{2,30}-(?:disable|enable|ignore)\b"
    r"|(?:type|pylint|pyright|pytype|mypy|ruff|flake8|fmt|isort|yapf|cython|distutils|(?:en)?coding|vim?|c[sS]pell"
    r"|frozen_string_literal|typed|rubocop|yaml-language-server|syntax|webpack\w++|doctest|Authors?)[:=]"
    r"|[\w-]++: ?(?:disable|enable|ignore|skip|off|on)\b(?! [a-z])"
)
_ITEM = r"(?:[-*+]|\d{1,2}[.)]|#{1,6})[ \t]++|@ts-\S++|MARK:[ -]*+"
_SWIFT_ENTRY = r"- (?:[Pp]arameter \w++|[a-z]\w*+):(?!\S)"
_REASON = r"(?:\s(?:--?|//|#)|(?<=[a-z]{3}):)[ \t]++(?=[A-Za-z][a-z']*+ [a-z']++[ .,])"
_TAG = r"[@\\](?:psalm-|phpstan-)?([A-Za-z]{3,}+(?:-[a-z]++)*+|sa|\w++(?=:\s))(?![\w.])"
_FIELD = r":(\w++)[^:`\n]*+:(?!\S)"
_RULE = r"[-=~*#/_+^]{3,}+[ \t]*+$"
_TITLE = r"(?:[A-Z][a-z]++ )?([A-Za-z]++)(?:(:)[ \t]*+$|[ \t]*+\n[ \t]*+---++)"
_ENTRY = r"\*{0,2}+[\w.]++(?:, \*{0,2}+\w++)*+(?:\[[^\n:]*\])?(?: \([^\n:]*\))?(?::| --?)(?!\S)"
_CODE_LINE = (
    r"(?:[a-z][\w*]*+ ){0,2}?[\w.\[\]$*>'\"-]++(?:[ \t]*+[-+*/|:]?=(?!=)|\(.*[(),;:{][ \t]*+$)"
    r"|[})\]]|.*(?:[{}]|\);)[ \t]*+$|\S++(?:\s++\S++){0,2};[ \t]*+$|#?(?:import|include) \S++(?: as \w++)?[ \t]*+$"
    r"|from \S++ import |(?:if|elif|for|while|def|class|with) .*[(.=_\[].*:[ \t]*+$|\$ \w|iex>"
    r"|(?:sudo )?[a-z][\w-]*+ (?:[a-z]++ )?--?[a-z]"
)
_LOOP = r"for \w++(?:, \w++)*+ in \S++(?: \S++){0,3}:[ \t]*+$"
_ENGLISH = r"\b[A-Za-z]++ (?:the|an|of|to|we|it|this|that|be|are|each|no|when) [a-z]"
_SETTING = r"(?:- )?[a-z_][\w./-]*+:(?:[ \t]++\S++)?[ \t]*+$"
_NEW_PARAGRAPH = rf"[A-Z][a-z]++:[ \t]*+$|{_ITEM}|{_TAG}|{_FIELD}|{_RULE}|```|>>>|\.\. |{_PRAGMA}"
# In Lua's annotations the type follows the name, and may hold spaces.
_LUA_TYPE = r"(?:[^\s<({\[]|<[^<>]*+>|\([^()]*+\)|\{[^{}]*+\}|\[[^\[\]]*+\]|(?<=[,:|]) | (?=\|)|\S)++"
_LUA_TYPED = rf"@(?:(?:param|field)(?: private| public| protected| package)? ++\S++|return) ++{_LUA_TYPE}(?: ++#)?"
_NAMING_TAGS = names("arg argument param prop property retval tparam typeparam template var")
_TYPING_TAGS = names("exception sa see throw throws")
_CODE_TAGS = names("""
    addtogroup alias augments author callback class const constructor copydoc copyright def default defgroup enum event
    extends file fires function implements import ingroup inheritdoc interface license link member memberof method mixes
    module name namespace package private ref requires rtype since spec subpackage suppress this type typedef vartype
    version aliases cast family field importfrom inheritparams keywords rdname usedynlib
""")
_LISTING_TAGS = names("code dot example examples usage verbatim")
_ENTRY_SECTIONS = names("""
    args arguments attributes methods parameters params raises receives returns throws warns yields also
""")


def _tag_in_braces(scanner: Scanner, match: Match) -> int:
    """As in {@code x}. The wording of a link, and what {@return} encloses, are prose."""
    if not (end := scanner.pair(match.start(), scanner.end)):
        return 0
    if lead := scanner.match(
        r"\{@(?:return|summary|link(?:plain)? ++[^\s(|}]++(?:\([^()]*+\))?)[ |]++(?=\w)", match.start(), end
    ):
        scanner.jumps[end - 1] = end, ""
        return scanner.put(*lead.span())
    return scanner.put_reference(match.start(), end)


class DocComment(Scanner):
    rules = Rules(
        inline.OLD_QUOTES,
        inline.CODE_SPAN,
        rst_inline.ROLE,
        inline.URL,
        inline.BARE_DIRECTIVE,
        ("[", r"\[([^\[\]]++)\](?:\([^\s()]*+\)|\[[^\[\]]*+\])", inline.unwrap),
        ("[", r"\[(?:[\w.:!()]++|`[^`\n]++`)\](?::[ \t]++\S++[ \t]*+$)?", inline.placeholder),
        ("{", r"\{(?<!\\\{)@", _tag_in_braces),
        ("<", r"<c>[^<>]*+</c>|<[\w.+-]++@[^\s<>]++>", inline.placeholder),
        ("<", r"</?(?:param|returns|remarks|typeparam|exception|value|para|item|example)\b[^<>]*+>", inline.split),
        *tags.RULES,
        ("@\\", r"[@\\](?<!\w.)(?:[acp]|ref|see) \w++", inline.placeholder),
        ("@\\", r"[@\\]\w++\{[^\s{}]*+\}", inline.placeholder),
        ("#/", rf"(?:#|//)[ \t]*+(?:{_PRAGMA}).*+", inline.comment),
        ("(", r"\((?:(?<=TODO\()|(?<=FIXME\()|(?<=NOTE\()|(?<=XXX\())[^()\n]*+\)", inline.drop),
        ("\\@", r"[\\@]f[$\[]", inline.delimited(r"[\\@]f[$\]]")),
        ("@&$", r"[@$](?<!\w.)(?:\w++@?|\{\w++\})|&(?:struct|enum) \w++", inline.placeholder),
        ("+", r"\+(?<![\w+]\+)[\w:?!]++\+", inline.placeholder),
        ("=-#*~", r"[-=#*~]{4,}+|===|###", inline.split),  # a banner
        ("{", r"\{\{\{\d?(?!\S)", inline.drop),  # a fold
        ("*", r"\*++", inline.emphasis(inside_words=False)),
        inline.landing("]}"),
    )
    _section = ""  # the last word of its title
    _section_indent = 0
    _indent: int | None = None  # of the last paragraph
    _after_blank = _expects_code = _looks_like_code = False

    def read_block(self, start: int) -> int:
        line = self.match(rf"({BLANK_LINES})([ \t]*+)", start)
        assert line
        self._after_blank = bool(line[1])
        return self._read_element(line.end(), width(line[2])) + 1

    def paragraph_end(self, position: int) -> int:
        return self.line_end(position)

    def _read_element(self, start: int, indent: int) -> int:
        end = self.line_end(start)
        if self.match(_PRAGMA, start):
            if (reason := self.search(_REASON, start, end)) and not self.match(r"(?i)lexling|copyright|.*spell", start):
                self.prose(reason.end(), end)
            return self.comment(start, end)
        if self.match(r"```|~~~(?!~)", start):
            return self._read_listing(start, r"(?:```|~~~).*+")
        if self.match(r">>>", start):
            return self.listing(start, self.skip(CHUNK, start))
        if self._is_code(start, end, indent):
            return self.listing(start, end)
        self._indent, self._expects_code, self._looks_like_code = indent, False, False
        in_entries = self._section in _ENTRY_SECTIONS and indent >= self._section_indent
        if (title := self.match(_TITLE, start)) and not (in_entries and title[0][0].islower()):
            if not title[2] or not self._section or indent < self._section_indent:
                self._section, self._section_indent = title[1].lower(), indent + bool(title[2])
            self._expects_code = title[1].lower() in _LISTING_TAGS and bool(title[2])
            return self.line_end(max(self.prose(start, title.end(1)), title.end()))
        if directive := self.match(r"\.\. (?:([\w-]++)(?::\w++)? ?::|_|\[\w++\])", start):
            self._expects_code = roles.holds_code(directive[1] or "")
            return self._read_paragraph(directive.end()) if self.search(inline.WORDS, start, end) else end
        if tag := self.match(_TAG, start) or self.match(_FIELD, start):
            return self._read_tag(tag, end)
        if self.format == "swift" and (entry := self.match(_SWIFT_ENTRY, start)):
            return self._read_paragraph(entry.end())
        if self._section == "also" and (entry := self.match(r"[\w., ]++:[ \t]", start)):
            return self._read_paragraph(entry.end(), indent + 1)
        if in_entries:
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
            if self._after_blank and self._section not in _ENTRY_SECTIONS and not self.match(_ITEM, start):
                if self._is_terse(start, end):
                    self._looks_like_code |= not self.match(r"(?:::|.*[a-z]\.)[ \t]*+$", start)
                elif self.match("[A-Z][a-z]*+ ", start):
                    self._looks_like_code = False
            if self._expects_code or self._looks_like_code:
                return True
        return bool(self.match(_RULE, start)) or self._is_statement(start, end)

    def _is_statement(self, start: int, end: int) -> bool:
        if end - start > 300 or self.match(rf"{_TAG}|{_FIELD}|TODO|FIXME|.*\{{@", start):
            return False
        if self.match(_LOOP, start, end) or (self.format == "haskell" and self.match("> ", start)):
            return True
        if self.format == "yaml" and self.match(_SETTING, start, end):
            return True
        is_code = self.match(_CODE_LINE, start, end) and self._is_terse(start, end)
        return bool(is_code) and not self.search(_ENGLISH, start, end)

    def _read_listing(self, start: int, closer: str) -> int:
        close = self.closer(closer, start + 3)
        return self.listing(start, close.end() if close else self.skip(CHUNK, start))

    def _read_tag(self, tag: Match, end: int) -> int:
        name, start = tag[1].lower(), tag.end()
        if tag[0][0] == "@" and self.text.startswith(":", start):  # Linux's way to describe a parameter
            return self._read_paragraph(self.listing(tag.start(), start + 1))
        if "-" in name:
            return end
        if name in _LISTING_TAGS:
            return self._read_listing(tag.start(), rf"[@\\]end{name}.*+|(?=\n[ \t]*+@[a-z]{{3}})|\Z")
        if self.format == "lua" and (typed := self.match(_LUA_TYPED, tag.start(), end)):
            return self._read_paragraph(self.listing(tag.end(), typed.end()))
        if name in _CODE_TAGS and (tag[0][0] == ":" or self._is_terse(start, end)):
            return end
        if tag[0][0] != ":":
            start = self.skip(r"(?:\[[a-z, ]++\])?[ \t]*+", start)
            bracketed = self.text.startswith(("{", "["), start)
            start = (bracketed and self.pair(start, end)) or start
            bare_type = name in _TYPING_TAGS or (self.format == "php" and name == "return")
            if name in _NAMING_TAGS or (bare_type and not bracketed):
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
