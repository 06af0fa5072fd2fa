"""HTML in which a string is always text: only `tag` makes markup."""

import re
from collections.abc import Iterable
from html import escape
from typing import TypeAlias

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Markup(str):
    """Finished HTML. Anything computed from it is a plain string again."""


Content: TypeAlias = "str | Iterable[Content] | None"


def _escape(text: str) -> str:
    return escape(_UNPRINTABLE.sub("\ufffd", text))


def _render(content: Content) -> str:
    if isinstance(content, Markup):
        return content
    if isinstance(content, str):
        return _escape(content)
    return "".join(map(_render, content or ()))


def tag(name: str, /, *content: Content, **attributes: object) -> Markup:
    """`name` may carry classes, as in `div.card.wide`. An underscore in an attribute's name stands for a hyphen."""
    name, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    written = "".join(f' {key.replace("_", "-")}="{_escape(str(value))}"' for key, value in attributes.items())
    return Markup(f"<{name}{written}>" + ("" if name == "meta" else f"{_render(content)}</{name}>"))
