"""Between lsprotocol's objects and JSON."""

import json
from enum import Enum, EnumType
from functools import cache
from typing import Any

import attrs
from cattrs import Converter
from lsprotocol import types
from lsprotocol.converters import get_converter


@attrs.define
class Request:
    """One of ours. Unlike pygls's own, it takes plain JSON too, and leaves out parameters that are null."""

    id: int | str
    method: str
    jsonrpc: str
    params: object = None


def tolerant_converter() -> Converter:
    """LSP lets an editor send values that a later version adds to an enumeration; they stay plain values."""
    converter = get_converter()
    for kind in types.ALL_TYPES_MAP.values():
        if isinstance(kind, EnumType):
            converter.register_structure_hook(kind, _member_or_value)
    converter.register_unstructure_hook(Request, lambda request: json.loads(encode(request)))
    return converter


def _member_or_value(value: object, kind: type[Enum]) -> object:
    return next((member for member in kind if member == value), value)


def _to_json(value: Any) -> Any:
    """One level for the JSON encoder. Unlike cattrs, it takes plain JSON inside objects and never walks over it."""
    kind: type = type(value)
    if attrs.has(kind):
        members = ((key, getattr(value, name), is_required) for name, key, is_required in _fields(kind))
        return {key: member for key, member, is_required in members if is_required or member is not None}
    if hasattr(value, "tolist"):  # numpy's arrays and scalars
        return value.tolist()
    raise TypeError(f"{kind.__name__} cannot be sent as JSON")


@cache
def json_name(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.title, others))


@cache
def _fields(kind: type) -> list[tuple[str, str, bool]]:
    """Each field's name in Python and in JSON, and whether it is sent even when it is null."""
    fields = []
    for field in attrs.fields(kind):
        is_required = field.default is attrs.NOTHING or types.is_special_property(kind, field.name)
        fields.append((field.name, json_name(field.name), is_required))
    return fields


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_to_json)


def encode(message: object) -> bytes:
    """A file's name may hold bytes that are not text. They become `?`: some editors refuse half a surrogate pair."""
    return _ENCODER.encode(message).encode(errors="replace")
