"""The standard streams: UTF-8 everywhere, results apart from messages, and users' text kept harmless."""

import io
import json
import os
import sys
from collections.abc import Iterator
from typing import Literal, TextIO
from unicodedata import category, east_asian_width

from lexling.errors import LexlingError

Style = Literal["bold", "dim", "red", "green", "yellow", "blue", "cyan"]
_CODES: dict[Style, int] = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "cyan": 36}
INPUT_BYTES_AT_ONCE = 1 << 17
_STEERING = [*range(0x7F, 0xA0), 0x2028, 0x2029, *range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xD800, 0xE000)]
_HARMLESS = {code: 0x2400 + code for code in range(0x20)} | dict.fromkeys(_STEERING, 0xFFFD) | {ord("\t"): ord(" ")}
_BAR_WIDTH = 30


def terminal_safe(text: str) -> str:
    """One line of the same length, with a visible sign for each character that could steer a terminal."""
    return text if text.isprintable() else text.translate(_HARMLESS)


def terminal_width(text: str) -> int:
    """The terminal cells that a text fills."""
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(c) in "WF" else 1 for c in text if category(c) not in ("Mn", "Me", "Cf"))


def json_text(value: object) -> str:
    """With an escape for each character that could steer a terminal."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else text.translate({code: f"\\u{code:04x}" for code in _STEERING})


def as_utf8(argument: str) -> str:
    """An argument or a file name, which Python decoded by the locale."""
    return argument if argument.isascii() else os.fsencode(argument).decode(errors="surrogateescape")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def describe(error: Exception) -> str:
    """One line for the user. With LEXLING_DEBUG set, a fault of our own is raised again, for its traceback."""
    if isinstance(error, LexlingError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if os.environ.get("LEXLING_DEBUG"):
        raise error
    return f"internal error ({type(error).__name__}: {error}); set LEXLING_DEBUG=1 for details, and please report it"


def _writing_utf8(stream: TextIO | None) -> TextIO:
    if isinstance(stream, io.TextIOWrapper):
        # A file name that is not UTF-8 holds lone surrogates; escaped this way, they are still valid JSON.
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    return stream or io.StringIO()  # None if it was closed when we started


def _understands_escapes(stream: TextIO) -> bool:
    if sys.platform == "win32" and not {"WT_SESSION", "TERM", "TERM_PROGRAM"} & os.environ.keys():
        return False
    return stream.isatty() and os.environ.get("TERM") != "dumb"


class Console:
    """What a command prints through. After any `error`, the exit status is 2."""

    def __init__(self) -> None:
        self._output, self._messages = _writing_utf8(sys.stdout), _writing_utf8(sys.stderr)
        self._bar = ""
        self._shows_progress = _understands_escapes(self._messages)
        self.errors: list[str] = []
        self.is_terminal = self._output.isatty()
        forced = os.environ.get("FORCE_COLOR", "0") not in ("", "0")
        self.colours = not os.environ.get("NO_COLOR") and (forced or _understands_escapes(self._output))

    def write(self, text: str) -> None:
        self.clear_progress()
        self._output.write(text)

    def print(self, line: str = "") -> None:
        """A line of results. Pass users' text through `terminal_safe` first."""
        self.write(f"{line}\n")

    def print_json(self, value: object) -> None:
        self.print(json_text(value))

    def write_bytes(self, data: bytes) -> None:
        self.flush()
        if sys.stdout:
            sys.stdout.buffer.write(data)

    def ask(self, prompt: str) -> str | None:
        """One line of standard input; None at its end."""
        self.write(prompt)
        self.flush()
        line = standard_input().readline()
        return line.decode(errors="replace").strip() if line else None

    def flush(self) -> None:
        self.clear_progress()
        self._output.flush()
        self._messages.flush()

    def paint(self, text: str, *styles: Style) -> str:
        return f"\x1b[{';'.join(str(_CODES[s]) for s in styles)}m{text}\x1b[0m" if self.colours and styles else text

    def note(self, message: str) -> None:
        """A line on standard error that is not a failure."""
        try:
            self.clear_progress()
            print(terminal_safe(message), file=self._messages, flush=True)
        except OSError:
            self._messages = io.StringIO()  # nobody is listening, but the results may still be wanted

    def error(self, error: object) -> None:
        """Report something that could not be done, and go on."""
        self.errors.append(str(error))
        self.note(f"lexling: {error}")

    def progress(self, done: float, total: float, label: str = "") -> None:
        """Draw a bar on standard error, if that is a terminal. Any other output removes it."""
        if not self._shows_progress or not total:
            return
        filled = round(_BAR_WIDTH * done / total)
        bar = f"{label} [{'#' * filled:{_BAR_WIDTH}}] {done / total:4.0%}".lstrip()
        if bar != self._bar:
            self._output.flush()
            print(f"\r{bar}\x1b[K", end="", file=self._messages, flush=True)
            self._bar = bar

    def clear_progress(self) -> None:
        if self._bar:
            self._bar = ""
            print("\r\x1b[K", end="", file=self._messages, flush=True)

    def input_batches(self) -> Iterator[list[str]]:
        """The lines of standard input that have arrived: many from a file, and one from whoever awaits each answer.

        They lack their ends. A bad line is reported and read as empty, to keep the count.
        """
        from lexling.project.sources import MOST_BYTES, decode, within_limit

        stream, number = standard_input(), 0
        while data := stream.read1(INPUT_BYTES_AT_ONCE):
            if not data.endswith(b"\n"):
                data += within_limit(stream.readline(MOST_BYTES + 1), "a line of standard input")
            lines = []
            for line in data.removesuffix(b"\n").split(b"\n"):
                number += 1
                try:
                    lines.append(decode(line, "standard input", first_line=number).removesuffix("\r"))
                except LexlingError as error:
                    self.error(error)
                    lines.append("")
            yield lines


def standard_input() -> io.BufferedIOBase:
    stream = getattr(sys.stdin, "buffer", None)
    if not isinstance(stream, io.BufferedIOBase):
        raise LexlingError("standard input is closed")
    return stream
