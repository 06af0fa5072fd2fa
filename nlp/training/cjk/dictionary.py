"""Write the arrays of a `Dictionary`."""

from collections.abc import Mapping, Sequence

from lexling.arrays import Array
from lexling.cjk.dictionary import Entry
from lexling.models.store import nest
from lexling.models.words import build_strings

KEYS_PER_PAGE = 32


def build_dictionary(entries: Mapping[str, Sequence[Entry]]) -> dict[str, Array]:
    keys = sorted(entries)
    pages = [
        "\n".join(entry.line(key) for key in keys[start : start + KEYS_PER_PAGE] for entry in entries[key])
        for start in range(0, len(keys), KEYS_PER_PAGE)
    ]
    return nest("keys", build_strings(keys[::KEYS_PER_PAGE])) | nest("pages", build_strings(pages))
