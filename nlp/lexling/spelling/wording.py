"""How findings read: their messages, and suggestions in the writer's own style."""

from collections.abc import Sequence

from lexling.spelling.findings import Dialect, Rule
from lexling.text.words import match_case, normalize

_MESSAGES: dict[Rule, str] = {
    "misspelling": '"{typed}" is misspelled. Did you mean "{meant}"?',
    "confused-word": '"{typed}" does not seem to fit here. Did you mean "{meant}"?',
    "word-form": '"{typed}" seems to be the wrong form here. Did you mean "{meant}"?',
    "repeated-word": '"{meant}" is repeated.',
    "dialect": '"{typed}" is spelled "{meant}" in {dialect}.',
    "unknown-word": '"{typed}" is not in the dictionary.',
}


def message_for(rule: Rule, typed: str, suggestions: Sequence[str], dialect: Dialect | None = None) -> str:
    meant = suggestions[0] if suggestions else ""
    return _MESSAGES[rule].format(typed=" ".join(normalize(typed).split()), meant=normalize(meant), dialect=dialect)


def in_writers_style(replacement: str, typed: str, paragraph: str) -> str:
    """With the capitals of the typed text, and its kind of apostrophe or else its paragraph's."""
    if "'" in replacement:
        sample = typed if "'" in typed or "’" in typed else paragraph
        if sample.count("’") > sample.count("'"):
            replacement = replacement.replace("'", "’")
    return match_case(replacement, typed)
