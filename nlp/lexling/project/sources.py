"""Reading a user's file as text."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from io import BufferedIOBase
from pathlib import Path

from lexling.errors import LexlingError, LimitError

BYTE_ORDER_MARK = "\ufeff"
MOST_MEGABYTES = 16
MOST_BYTES = MOST_MEGABYTES * 2**20
_USUAL_BYTES = 2**16


def read_head(stream: BufferedIOBase) -> bytes:
    """All of a stream, or enough to show that it is past the limit."""
    data = stream.read(_USUAL_BYTES)  # `read` allocates all that it is asked for, so begin small
    if len(data) == _USUAL_BYTES:
        data += stream.read(MOST_BYTES)
    return data


def within_limit(data: bytes, name: str) -> bytes:
    if len(data) > MOST_BYTES:
        raise LimitError(f"{name}: larger than the limit of {MOST_MEGABYTES} MB")
    return data


def read_stream(stream: BufferedIOBase, name: str) -> bytes:
    return within_limit(read_head(stream), name)


def read_bytes(path: Path, name: str) -> bytes:
    """`name` is what an error calls the file."""
    try:
        with path.open("rb") as file:
            return read_stream(file, name)
    except OSError as error:
        raise LexlingError(f"{name}: {error.strerror}") from error


def decode(data: bytes, name: str, encoding: str = "utf-8", first_line: int = 1) -> str:
    """The text with its own line ends, and without a byte-order mark."""
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise LexlingError(f"{name}: {_why_not_text(data, encoding, error, first_line)}") from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + first_line
        raise LexlingError(f"{name}: binary, not {encoding.upper()} text (a NUL character on line {line})")
    return text.removeprefix(BYTE_ORDER_MARK)


def read_text(path: Path, name: str, encoding: str = "utf-8") -> str:
    return decode(read_bytes(path, name), name, encoding)


def _why_not_text(data: bytes, encoding: str, error: UnicodeError, first_line: int) -> str:
    advice = "convert it, or set `encoding`"
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return f"UTF-16 text, not {encoding.upper()}; {advice}"
    if b"\0" in data or not isinstance(error, UnicodeDecodeError):
        return f"binary, not {encoding.upper()} text"
    line = len(data[: error.start + 1].splitlines()) + first_line - 1
    return f"not valid {encoding.upper()} (byte 0x{data[error.start]:02x} on line {line}); {advice}"
