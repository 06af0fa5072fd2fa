"""Changing a user's file so that nothing else changes, and nothing is lost if that fails."""

import contextlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

from lexling.errors import LexlingError
from lexling.project.sources import BYTE_ORDER_MARK, read_bytes


def encode_like(original: bytes, text: str, name: str, encoding: str) -> bytes:
    """`text` in the encoding of the bytes that it came from, and with their byte-order mark."""
    decoded = original.decode(encoding)
    mark = BYTE_ORDER_MARK if decoded.startswith(BYTE_ORDER_MARK) else ""
    try:
        # "utf-8-sig" and "utf-16" add a mark of their own, which need not be the file's.
        for writer, lead in ((encoding, ""), ("utf-8", ""), ("utf-16-be", BYTE_ORDER_MARK)):
            if (lead + decoded).encode(writer) == original:
                return (lead + mark + text).encode(writer)
    except UnicodeError as error:
        raise LexlingError(f"{name}: left alone, because a correction cannot be written in {encoding}") from error
    raise LexlingError(f"{name}: left alone, because writing it in {encoding} would change other bytes")


def replace_content(path: Path, name: str, before: bytes, after: bytes) -> None:
    """Atomically, and only if the file still holds `before`. Symbolic links, the mode and the owner stay."""
    target = Path(os.path.realpath(path))
    try:
        status = target.stat()
        if not target.is_file() or not status.st_mode & 0o222 or not os.access(target, os.W_OK):
            raise LexlingError(f"{name}: left alone, because it is read-only or not a regular file")
        if status.st_nlink > 1:
            raise LexlingError(f"{name}: left alone, because replacing it would part it from its other hard links")
        descriptor, draft_name = tempfile.mkstemp(prefix=".lexling-", dir=target.parent)
        draft = Path(draft_name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(after)
                file.flush()
                os.fsync(descriptor)
            if sys.platform != "win32":
                with contextlib.suppress(PermissionError):  # only root may give a file away
                    os.chown(draft, status.st_uid, status.st_gid)
            shutil.copystat(target, draft)
            os.utime(draft)
            if read_bytes(target, name) != before:
                raise LexlingError(f"{name}: left alone, because it changed while it was being checked")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise LexlingError(f"{name}: left alone, because it cannot be replaced: {error.strerror}") from error
