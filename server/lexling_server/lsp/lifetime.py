"""Ends the server when its editor has died, also where another process still holds the pipes open."""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

POLL_SECONDS = 1


def exit_with(editor: int) -> None:
    """An id that names no process now comes from another container or machine, and is not followed."""
    if 0 < editor < 2**31 and _is_running(editor):
        threading.Thread(target=_follow, args=(editor,), name="lifetime", daemon=True).start()


def _follow(editor: int) -> None:
    while _is_running(editor):
        time.sleep(POLL_SECONDS)
    os._exit(1)


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    def _is_running(process: int) -> bool:
        """On Windows, `os.kill` with signal 0 would send Ctrl-C."""
        synchronize, timed_out = 0x100000, 0x102
        kernel = ctypes.WinDLL("kernel32")
        kernel.OpenProcess.restype = wintypes.HANDLE
        handle = wintypes.HANDLE(kernel.OpenProcess(synchronize, False, process))
        if not handle:
            return False
        try:
            return bool(kernel.WaitForSingleObject(handle, 0) == timed_out)
        finally:
            kernel.CloseHandle(handle)

else:

    def _is_running(process: int) -> bool:
        try:
            os.kill(process, 0)
        except OSError as error:
            return isinstance(error, PermissionError)
        with suppress(OSError):  # a dead process keeps its id until its parent has asked for its status
            return not Path(f"/proc/{process}/stat").read_bytes().rpartition(b")")[2].startswith(b" Z")
        return True
