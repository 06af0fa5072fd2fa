"""Git commit messages, as git hands them to an editor or a hook."""

from lexling.markup import inline
from lexling.markup.patterns import BLANK_LINES, lines_until
from lexling.markup.scanner import Rules, Scanner

_ITEM = r"(?:[-*+]|\d{1,3}[.)])[ \t]++"
_COMMENT = r"(?:#|JJ:|;(?!\S))"
_DIFF = r"\S -{8,}+ >8 -{8}|diff --(?:git|cc) "
_TRAILER = (
    r"(?i:(?:(?:[a-z]++-)++(?:by|to|with)|author|cc|reviewers?):[ \t]|\(cherry picked from|conflicts:[ \t]*+$"
    # These are prose if a phrase follows.
    r"|(?!breaking-change)(?:[a-z]++(?:-[a-z]++)++|bug|closes|fixes|issue|link|refs?|references|resolves|see|ticket):"
    r"[ \t]++(?![a-z]++,? [a-z']++,? [a-z]))"
)
_PARAGRAPH = lines_until(rf"{_ITEM}|(?<=\n)(?:{_COMMENT}|{_TRAILER}|{_DIFF})|\$ ")
_SCOPE = r"(?:(?:fixup|squash|amend)! )*+(?:[a-z]++\([^()\n]*+\)!?:[ \t]++)?"
_AREA = r"\n?(?:\[[^\]\n]++\] ?|(?:[a-z][\w./-]*+|[A-Z]++-\d++)!?: )*+"
_MERGE = r"Merge (?:(?:remote-tracking )?branch|tag|commit|pull request)"


class Commit(Scanner):
    rules = Rules(
        inline.OLD_QUOTES,
        inline.CODE_SPAN,
        inline.URL,
        inline.VARIABLE,
        inline.BARE_DIRECTIVE,
        ("@", r"@(?<!\w@)[\w/-]++", inline.placeholder),
    )

    def read_block(self, start: int) -> int:
        subject = self.skip(_AREA, start) if start == 0 else start
        start = self.skip(BLANK_LINES, subject)
        if self.match(_DIFF, start):
            return self.listing(start, len(self.text))
        if self.match(_COMMENT, start):
            end = self.comment(start, self.line_end(start))
        elif self.match(_TRAILER, start):
            end = self.skip(r".*+(?:\n[ \t]++\S.*+)*+", start)
        elif self.match(rf"{_MERGE}|[ \t]*+\$ |(?: {{4}}|\t)(?![ \t]*+{_ITEM})", start):
            end = self.listing(start, self.line_end(start))
        elif self.match("```", start) and (close := self.closer(r"^```.*+", start + 3)):
            end = self.listing(start, close.end())
        else:
            content = self.skip(rf"[ \t]*+(?:{_ITEM})?{_SCOPE}", start)
            end = self.prose(content, self.skip(_PARAGRAPH, content))
        return self.skip(BLANK_LINES, end)
