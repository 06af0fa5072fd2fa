"""Fuzz the scanners with atheris: `python tests/markup/fuzz.py -max_total_time=60 [CORPUS]`."""

import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))

with atheris.instrument_imports(include=["lexling"]):
    from lexling.markup.reader import read_prose
    from markup_properties import FORMATS, check_versions, random_versions

    for name in FORMATS:
        read_prose("", name)  # imports its scanner


def check(data):
    """The bytes choose a format, then either pieces of its markup and edits to them, or raw characters."""
    provider = atheris.FuzzedDataProvider(data)
    format = provider.PickValueInList(list(FORMATS))
    if provider.ConsumeIntInRange(0, 3):
        versions = random_versions(lambda count: provider.ConsumeIntInRange(0, count - 1), format, edits=2)
    else:
        versions = [provider.ConsumeUnicode(len(data))]
    check_versions(versions, format)


if __name__ == "__main__":
    atheris.Setup([sys.argv[0], "-timeout=20", "-len_control=0", "-max_len=300", *sys.argv[1:]], check)
    atheris.Fuzz()
