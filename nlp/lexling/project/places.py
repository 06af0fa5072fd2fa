"""The user's own folders on each platform."""

import os
import sys
from pathlib import Path


def _user_folder(variable: str, linux: str, macos: str, windows_variable: str) -> Path:
    if chosen := os.environ.get(variable) or (os.environ.get(windows_variable) if sys.platform == "win32" else None):
        return Path(chosen, "lexling")
    home = os.path.expanduser("~")  # noqa: PTH111 - Path.home() raises for a container's user without a home
    return Path(home, macos if sys.platform == "darwin" else linux, "lexling")


def user_dictionary() -> Path:
    return _user_folder("XDG_CONFIG_HOME", ".config", "Library/Application Support", "APPDATA") / "words.txt"


def cache_folder() -> Path:
    return _user_folder("XDG_CACHE_HOME", ".cache", "Library/Caches", "LOCALAPPDATA")


def absolute(path: str | os.PathLike[str]) -> Path:
    """Without `..`, but with symbolic links kept: a file belongs to the project in which it appears."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def shown(path: Path) -> str:
    """A path for a message: relative to the working folder if it lies in it."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (OSError, ValueError):  # the folder may be deleted under a server that runs all day
        return str(path)
