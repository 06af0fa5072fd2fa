"""What the formats share: a scanner finds blocks and paragraphs, and its rules take the markup out of each."""

from collections.abc import Callable
from itertools import accumulate
from re import escape
from typing import Any, ClassVar

from lexling.markup.cursor import Cursor
from lexling.markup.limits import MAX_MARKS, MAX_PARAGRAPH, check_nesting, check_paragraph, too_many_marks
from lexling.markup.patterns import BLANK_LINE, CHUNK, Match, compiled
from lexling.text.prose import Block, Directive, Paragraph, ParagraphKind

PLACEHOLDER = "\ufffc"  # as in text.words, which is slow to import
DIRECTIVE_NAME = r"\blexling:[ \t]*+(ignore-line|ignore-next-line|ignore-file|off|on|words)(?!-?\w)"
_DIRECTIVE = rf"{DIRECTIVE_NAME}((?<=words)(?:(?!-->|\*[/)]|#\}}|[\])]|lexling:|{BLANK_LINE})[\s\S])*+)?"
# Its host and path spell names right. A fragment may only repeat the typo in a heading.
_ADDRESS = r"https?://([\w.~%@+/-]++)"

# An action reads the markup that its pattern found, and returns where to go on; 0 leaves it to the next rule.
Action = Callable[[Any, Match], int]
Rule = tuple[str, str, Action]  # the characters that the markup may begin with, its pattern, its action
Piece = tuple[str, int, int]  # text, and the source that it stands for


class Rules(dict[str, list[tuple[str, Action]]]):
    """Inline rules by first character, in the order in which they are tried."""

    def __init__(self, *rules: Rule) -> None:
        for characters, pattern, action in rules:
            for character in characters:
                self.setdefault(character, []).append((pattern, action))
        self.trigger = f"[{escape(''.join(self))}]"


class Scanner(Cursor):
    """A format implements `read_block`, and lists its inline `rules`.

    So that blocks can be reused after an edit, none may depend on the text before it, nor on more than three lines
    after it, blank ones aside, unless it is marked `unclosed`.
    """

    rules: ClassVar[Rules]

    def __init__(self, text: str, format: str = "", depth: int = 0) -> None:
        super().__init__(text)
        check_nesting(depth)
        self.format = format
        self.depth = depth  # of footnotes in footnotes, and of formats in formats
        self.base = 0  # where the block starts
        self.paragraphs: list[Paragraph] = []
        self.code: list[str] = []
        self.directives: list[Directive] = []
        # The paragraph being read.
        self.kind: ParagraphKind = "text"
        self.level = 0
        self.end = 0
        self.copied = 0  # everything before this has been written or left out
        self.marks: set[str] = set()  # the runs of emphasis marks that are open
        self.jumps: dict[int, tuple[int, str]] = {}  # markup ahead, by its start: its end and its replacement
        self._pieces: list[Piece] = []
        self._asides: list[tuple[int, int, ParagraphKind, int, int]] = []

    def read_block(self, start: int) -> int:
        """Read the block at the start of a line, and return the start of a later line."""
        raise NotImplementedError

    def paragraph_end(self, position: int) -> int:
        return self.skip(CHUNK, position)

    def settle(self, blocks: list[Block]) -> None:
        """Change whatever depends on the whole document, once all its blocks are known."""

    def block(self, start: int, source: str) -> Block:
        self.base, self.unclosed = start, False
        self.paragraphs, self.code, self.directives = [], [], []
        end = self.read_block(start)
        if self.text.find("://", start, end) >= 0:
            self.code += compiled(_ADDRESS).findall(self.text, start, end)
        if len(self.paragraphs) > 1:
            self.paragraphs.sort(key=lambda paragraph: paragraph.source_starts[0])
        return Block(source[start:end], self.paragraphs, "\n".join(self.code), tuple(self.directives), self.unclosed)

    def embed(self, scanner: type["Scanner"], text: str, start: int) -> None:
        """Read a text that stands at `start`, character for character, as a document of its own."""
        inner = scanner(text, self.format, self.depth + 1)
        inner.base = self.base - start
        inner.paragraphs, inner.code, inner.directives = self.paragraphs, self.code, self.directives
        position = 0
        while position < len(text):
            position = inner.read_block(position)

    def comment(self, start: int, end: int) -> int:
        """Note the directives in a comment, and return its end."""
        if self.text.find("lexling:", start, end) >= 0:
            for match in compiled(_DIRECTIVE).finditer(self.text, start, end):
                words = tuple((match[2] or "").replace(",", " ").split())
                self.directives.append(Directive(start - self.base, end - self.base, match[1], words))
        return end

    def listing(self, start: int, end: int) -> int:
        """Note a stretch of code, and return its end."""
        self.code.append(self.text[start:end])
        return end

    def prose(self, start: int, end: int, kind: ParagraphKind = "text", level: int = 0) -> int:
        """Read a paragraph. Its end is returned, since markup such as a long comment may carry it further."""
        end = self._read_inline(start, end, kind, level)
        depth = self.depth
        while self._asides:
            asides, self._asides = self._asides, []
            for start, self.horizon, kind, level, self.depth in asides:
                check_nesting(self.depth)
                self._read_inline(start, self.horizon, kind, level)
            self.depth, self.horizon = depth, len(self.text)
        return end

    def aside(self, start: int, end: int, kind: ParagraphKind = "text", level: int = 0) -> None:
        """Have a part of this paragraph, such as a footnote, read afterwards as a paragraph of its own."""
        self._asides.append((start, end, kind, level, self.depth + 1))

    def _read_inline(self, start: int, end: int, kind: ParagraphKind, level: int) -> int:
        text, rules = self.text, self.rules
        search = compiled(rules.trigger).search
        self.kind, self.level, self.copied, self.end = kind, level, start, end
        self.marks = set()
        jumps = self.jumps
        jumps.clear()
        while trigger := search(text, start, end):
            at = trigger.start()
            start = at + 1
            if at - self.copied > MAX_PARAGRAPH:  # refused now, and not after millions of stray marks
                check_paragraph(at - self.copied)
            if at in jumps:
                start = self._jump(at)
                continue
            for pattern, action in rules[trigger[0]]:
                if (match := compiled(pattern).match(text, at, end)) and (after := action(self, match)):
                    start = after
                    break
            if start > end:
                self.end = end = self.paragraph_end(start)
        return self.split(end, end)

    def _jump(self, at: int) -> int:
        end, replacement = self.jumps.pop(at)
        if self.text[at] == "<":
            self.put(self.copied + len(self.text[self.copied : at].rstrip()), at)  # the space in `wording <target>`
        return self.put(at, end, replacement)

    def put(self, start: int, end: int, replacement: str = "") -> int:
        """Keep the source up to `start`, write `replacement` for `start:end`, and return `end`."""
        if start > self.copied:
            kept = self.text[self.copied : start].replace("\n", " ")
            self._pieces.append((kept, self.copied - self.base, start - self.base))
        if replacement:
            self._pieces.append((replacement, start - self.base, end - self.base))
        if len(self._pieces) > MAX_MARKS:
            raise too_many_marks()
        self.copied = end
        return end

    def follows_word(self, position: int) -> bool:
        return position > self.copied and _is_letter(self.text[position - 1])

    def put_reference(self, start: int, end: int) -> int:
        """A placeholder that stands apart from its neighbours: a word that touched it would count as code."""
        before = " " if self.follows_word(start) else ""
        after = " " if end < self.end and _is_letter(self.text[end]) else ""
        return self.put(start, end, before + PLACEHOLDER + after)

    def split(self, start: int, end: int, kind: ParagraphKind | None = None, level: int = 0) -> int:
        """End the paragraph at `start`, and begin another at `end`."""
        self.put(start, end)
        pieces, self._pieces = _trimmed(self._pieces), []
        if pieces and (paragraph := paragraph_of(pieces, self.kind, self.level)).text.strip(" \t\ufffc"):
            check_paragraph(len(paragraph.text))
            self.paragraphs.append(paragraph)
        if kind:
            self.kind, self.level = kind, level
        return end


def paragraph_of(pieces: list[Piece], kind: ParagraphKind = "text", level: int = 0) -> Paragraph:
    texts, starts, ends = zip(*pieces, strict=True)
    return Paragraph("".join(texts), (0, *accumulate(map(len, texts[:-1]))), starts, ends, kind, level)


def with_plain_line_ends(source: str) -> str:
    """A text of the same length, in which LF ends every line and stands for a byte-order mark."""
    if "\r" in source:
        source = source.replace("\r\n", " \n").replace("\r", "\n")
    return "\n" + source[1:] if source.startswith("\ufeff") else source


def _is_letter(character: str) -> bool:
    """A letter or digit of a script that has spaces between its words."""
    return character.isalnum() and character < "\u2e80"


def _trimmed(pieces: list[Piece]) -> list[Piece]:
    while pieces and pieces[-1][0].isspace():
        pieces.pop()
    if pieces and pieces[-1][0][-1].isspace():
        text, start, end = pieces[-1]
        kept = text.rstrip()
        pieces[-1] = kept, start, start + len(kept) if len(text) == end - start else end
    if pieces and pieces[0][0][0].isspace():
        pieces = pieces[next(number for number, piece in enumerate(pieces) if not piece[0].isspace()) :]
        text, start, end = pieces[0]
        kept = text.lstrip()
        pieces[0] = kept, end - len(kept) if len(text) == end - start else start, end
    return pieces
