"""The kinds of value that a setting can have. Each parses a value and describes itself as JSON Schema."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol


def nearest(name: str, valid: Iterable[str]) -> str:
    """The valid name that a wrong one most resembles."""
    from difflib import SequenceMatcher

    def likeness(candidate: str) -> float:
        spellings = (candidate.lower(), candidate.lower().rpartition(".")[2])
        return sum(SequenceMatcher(None, name.lower(), spelling).ratio() ** 4 for spelling in spellings)

    return max(valid, key=likeness)


class Kind(Protocol):
    def parse(self, value: object) -> object:
        """The value as `Settings` holds it. A `ValueError` completes a sentence that begins with the key."""

    def json_schema(self) -> dict[str, Any]: ...


class Switch:
    def parse(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise ValueError(f"must be true or false, not {value!r}")
        return value

    def json_schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


class Choice:
    def __init__(self, *names: str) -> None:
        self.names = names

    def parse(self, value: object) -> str:
        if isinstance(value, str) and value in self.names:
            return value
        guess = nearest("off" if value is False else str(value), self.names)
        choices = f" The choices are {', '.join(self.names)}" if len(self.names) < 10 else ""
        raise ValueError(f"cannot be {value!r}; did you mean {guess!r}?{choices}")

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "enum": list(self.names)}


class Encoding:
    def parse(self, value: object) -> str:
        try:
            "a".encode(str(value))
        except (LookupError, ValueError):
            guess = nearest(str(value), ("utf-8", "utf-16", "latin-1", "cp1252", "shift_jis", "euc-jp", "gbk", "big5"))
            raise ValueError(f"cannot be {value!r}, which is not a text encoding; did you mean {guess!r}?") from None
        return str(value)

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string"}


class Strings:
    def parse(self, value: object) -> tuple[str, ...]:
        if isinstance(value, str) or not isinstance(value, Sequence) or not all(isinstance(v, str) for v in value):
            raise ValueError(f'must be a list of strings, such as ["a", "b"], not {value!r}')
        return tuple(value)

    def json_schema(self) -> dict[str, Any]:
        return {"type": "array", "items": {"type": "string"}}


class ChoiceByPattern:
    def __init__(self, *names: str) -> None:
        self._choice = Choice(*names)

    def parse(self, value: object) -> tuple[tuple[str, str], ...]:
        if value == []:  # how Lua sends an empty table
            return ()
        if not isinstance(value, Mapping):
            raise ValueError(f'must be a table, such as {{"*.page" = "{self._choice.names[0]}"}}, not {value!r}')
        return tuple(zip(Strings().parse(list(value)), map(self._choice.parse, value.values()), strict=True))

    def json_schema(self) -> dict[str, Any]:
        return {"type": "object", "additionalProperties": self._choice.json_schema()}
