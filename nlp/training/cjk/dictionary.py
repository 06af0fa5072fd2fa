"""Write the arrays of a `Dictionary`."""

import zlib
from collections.abc import Mapping, Sequence

import numpy as np

from lexling.arrays import Array, bounds_of
from lexling.cjk.dictionary import Entry
from lexling.models.store import nest
from lexling.models.words import build_strings

KEYS_PER_PAGE = 512


def build_dictionary(entries: Mapping[str, Sequence[Entry]]) -> dict[str, Array]:
    keys = sorted(entries)
    pages = [
        "".join(f"\n{entry.line(key)}" for key in keys[start : start + KEYS_PER_PAGE] for entry in entries[key])
        for start in range(0, len(keys), KEYS_PER_PAGE)
    ]
    packed = [zlib.compress(f"{page}\n".encode(), 9) for page in pages]
    return nest("keys", build_strings(keys[::KEYS_PER_PAGE])) | {
        "pages": np.frombuffer(b"".join(packed), np.uint8),
        "page_bounds": bounds_of(np.array([len(page) for page in packed])),
    }
