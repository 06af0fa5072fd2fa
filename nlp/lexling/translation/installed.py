"""Which languages are installed. The settings read this at every start, so it imports nothing heavy."""

from functools import cache
from pathlib import Path

from lexling import models

ENGLISH = "en"


@cache
def language_codes() -> tuple[str, ...]:
    files = Path(models.__file__).with_name("translation").glob("*.lxm")
    return (ENGLISH, *sorted({file.stem for file in files} - {ENGLISH, "classes", "strays"}))
