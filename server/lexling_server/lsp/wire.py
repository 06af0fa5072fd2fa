"""Between lsprotocol's objects and the bytes on the pipe."""

import threading
from collections.abc import Callable
from enum import Enum, EnumType
from functools import cache
from typing import Any, BinaryIO

import attrs
from cattrs import Converter
from lsprotocol import types
from pygls.protocol import default_converter


def tolerant_converter() -> Converter:
    """LSP lets an editor send values that a later version adds to an enumeration; they stay plain values."""
    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    for kind in types.ALL_TYPES_MAP.values():
        if isinstance(kind, EnumType):
            converter.register_structure_hook(kind, _member_or_value)
    return converter


def _member_or_value(value: object, kind: type[Enum]) -> object:
    return next((member for member in kind if member == value), value)


def to_json(value: Any) -> Any:
    """One level for the JSON encoder. Unlike cattrs, it takes plain JSON inside objects and never walks over it."""
    kind: type = type(value)
    if attrs.has(kind):
        members = ((key, getattr(value, name), is_required) for name, key, is_required in _fields(kind))
        return {key: member for key, member, is_required in members if is_required or member is not None}
    if hasattr(value, "tolist"):  # numpy's arrays and scalars
        return value.tolist()
    raise TypeError(f"{kind.__name__} cannot be sent as JSON")


@cache
def _fields(kind: type) -> list[tuple[str, str, bool]]:
    """Each field's name in Python and in JSON, and whether it is sent even when it is null."""
    fields = []
    for field in attrs.fields(kind):
        first, *others = field.name.split("_")
        is_required = field.default is attrs.NOTHING or types.is_special_property(kind, field.name)
        fields.append((field.name, first + "".join(map(str.title, others)), is_required))
    return fields


class Writer:
    """Writes whole messages from any thread."""

    def __init__(self, stream: BinaryIO, on_broken: Callable[[], object]) -> None:
        self._on_broken = on_broken
        self._stream = stream
        self._lock = threading.Lock()

    def write(self, data: bytes) -> None:
        try:
            with self._lock:
                self._stream.write(data)
                self._stream.flush()
        except OSError:
            self._on_broken()

    def close(self) -> None:
        """The stream closes with the process, so a job that ends late has somewhere to write."""
