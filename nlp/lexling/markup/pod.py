"""POD, the documentation inside Perl source."""

from lexling.markup import inline
from lexling.markup.patterns import BLANK_LINES, CHUNK, Match
from lexling.markup.scanner import PLACEHOLDER, Rules, Scanner

_INSIDE = r"(?:[^<>]|(?<=[A-Z])<[^<>]*+>)*+"  # one code may hold another


def _doubled(scanner: Scanner, match: Match) -> int:
    """With doubled brackets, as in C<< $a->b >>, a code may hold any bracket."""
    close = scanner.search(r"\s>>++", match.end() - 1, scanner.end)
    return scanner.put(match.start(), scanner.listing(match.end(), close.end()), PLACEHOLDER) if close else 0


class Pod(Scanner):
    rules = Rules(
        ("BCFILS", r"[A-Z]<<++\s", _doubled),
        ("BIS", rf"[A-Z]<({_INSIDE})>", inline.unwrap),
        ("L", r"L<([^<>|]++)\|[^<>]*+>", inline.unwrap),
        ("XZ", r"[A-Z]<[^<>]*+>", inline.drop),
        ("CEFL", rf"[A-Z]<({_INSIDE})>", inline.code),
        inline.URL,
        inline.BARE_DIRECTIVE,
        inline.landing("|>"),
    )

    def read_block(self, start: int) -> int:
        start = self.skip(BLANK_LINES, start)
        end = self.skip(CHUNK, start)
        if self.match(r"=begin\b", start) and (close := self.closer(r"^=end\b.*+", start)):
            end = self.comment(start, close.end())
        elif title := self.match(
            r"=head\d|=item(?![ \t]++(?:[$@%]|[\w:]++[ \t]*+(?:\(|$)))(?:[ \t]++(?:\*|\d++\.?)(?!\S))?", start
        ):
            self.prose(title.end(), end)
        elif command := self.match(r"=(?:pod|item)\b.*+", start):  # such an item is only a name or a signature
            self.prose(self.comment(*command.span()), end)
        elif self.match("=[a-z]", start):
            self.comment(start, end)
        elif self.match(r"[ \t]", start):
            self.listing(start, end)
        else:
            self.prose(start, end)
        return end + 1
