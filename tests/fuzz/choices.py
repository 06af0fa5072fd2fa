"""Turns a fuzzer's bytes into choices, so that the same bytes always make the same input."""

_ANY_CHARACTER = 250  # a byte from here on stands for no piece, but for a character that the next bytes choose
_ALPHABETS = (0x80, 0x80, 0x80, 0x800, 0x10000, 0x110000)


def pieces(text):
    """Pieces that are written with spaces between them. In a piece, · is a space and ¶ a line break."""
    return [piece.replace("·", " ").replace("¶", "\n") for piece in text.split(" ") if piece]


class Choices:
    """When the bytes run out, every choice is the first."""

    def __init__(self, data):
        self._bytes = iter(data)

    def below(self, count):
        number, reach = 0, 1
        while reach < count:
            number, reach = number * 256 + next(self._bytes, 0), reach * 256
        return number % count

    def pick(self, options):
        return options[self.below(len(options))]

    def text(self, pieces, most):
        return "".join(self._piece(pieces) for _ in range(self.below(most + 1)))

    def span(self, text, longest):
        start = self.below(len(text) + 1)
        return start, min(start + self.below(longest + 1), len(text))

    def _piece(self, pieces):
        assert len(pieces) <= _ANY_CHARACTER
        if (byte := self.below(256)) < _ANY_CHARACTER:
            return pieces[byte % len(pieces)]
        return chr(self.below(_ALPHABETS[byte - _ANY_CHARACTER]))
