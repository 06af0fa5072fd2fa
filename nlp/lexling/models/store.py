"""The one model file format: a JSON header and aligned arrays, mapped into memory when read.

Layout: magic (8 bytes), format version, header length, header CRC-32 (each uint32), file size (uint64), the
header, then the arrays. Everything is little-endian.
"""

import errno
import json
import math
import mmap
import struct
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from lexling.arrays import Array
from lexling.errors import ModelError

MODELS = Path(__file__).parent
MAGIC = b"LEXLING\0"
FORMAT_VERSION = 1
PREAMBLE = struct.Struct("<8sIIIQ")
ALIGNMENT = 64


class Model:
    """Named read-only arrays, and small facts in `meta`."""

    def __init__(self, arrays: Mapping[str, Array], meta: Mapping[str, Any] | None = None) -> None:
        self.arrays = arrays
        self.meta = meta or {}

    def __getitem__(self, name: str) -> Array:
        return self.arrays[name]

    def part(self, prefix: str) -> "Model":
        """The arrays that `nest` stored under this prefix."""
        head = f"{prefix}."
        return Model({k.removeprefix(head): v for k, v in self.arrays.items() if k.startswith(head)}, self.meta)


def nest(prefix: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def model_path(name: str) -> Path:
    """Where the shipped model with a name such as `english/ngrams` lives."""
    return MODELS / f"{name}.lxm"


def load_model(name: str) -> Model:
    return read_model(model_path(name))


def _aligned(offset: int) -> int:
    return -(-offset // ALIGNMENT) * ALIGNMENT


def read_model(path: Path) -> Model:
    try:
        with path.open("rb") as file:
            return _parse(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError as error:
        if error.errno == errno.ENOMEM:
            raise MemoryError from error
        raise ModelError(f"cannot read the model {path}: {error.strerror}; reinstall Lexling") from error
    except (ValueError, struct.error) as error:
        raise ModelError(f"the model {path} is damaged ({error}); reinstall Lexling") from error


def _parse(data: mmap.mmap) -> Model:
    magic, version, header_size, checksum, size = PREAMBLE.unpack_from(data)
    header = data[PREAMBLE.size : PREAMBLE.size + header_size]
    if magic != MAGIC or zlib.crc32(header) != checksum:
        raise ValueError("its header is not a model's")
    if version != FORMAT_VERSION:
        raise ValueError(f"it has format {version}, not {FORMAT_VERSION}")
    if size != len(data):
        raise ValueError(f"it has {len(data)} bytes, not {size}")
    contents, base = json.loads(header), _aligned(PREAMBLE.size + header_size)
    arrays = {
        name: np.frombuffer(data, dtype, math.prod(shape), base + offset).reshape(shape)
        for name, (dtype, shape, offset) in contents["arrays"].items()
    }
    return Model(arrays, contents["meta"])


def write_model(path: Path, arrays: Mapping[str, Array], meta: Mapping[str, Any] | None = None) -> None:
    """Write beside the target and rename, so that a reader never sees an unfinished build."""
    layout, end = {}, 0
    for name, array in arrays.items():
        layout[name] = (array.dtype.str, array.shape, end)
        end = _aligned(end + array.nbytes)
    header = json.dumps({"arrays": layout, "meta": meta or {}}).encode()
    base = _aligned(PREAMBLE.size + len(header))
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        file.write(PREAMBLE.pack(MAGIC, FORMAT_VERSION, len(header), zlib.crc32(header), base + end) + header)
        for name, array in arrays.items():
            file.seek(base + layout[name][2])
            file.write(array.tobytes())
        file.truncate(base + end)
    partial.replace(path)
