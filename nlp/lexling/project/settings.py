"""The one settings schema. The reference page and the VS Code settings are generated from it."""

from collections.abc import Iterator, Mapping
from typing import Any, Generic, Literal, TypeVar, cast

from lexling.markup.formats import FORMATS
from lexling.project.values import Choice, ChoiceByPattern, Encoding, Kind, Strings, Switch, nearest
from lexling.spelling.findings import DIALECTS, RULES, Dialect, Rule
from lexling.translation.installed import language_codes

Severity = Literal["error", "warning", "information", "hint"]
InlayHints = Literal["off", "boundaries", "readings"]
Value = TypeVar("Value")

SCHEMA: dict[str, "Setting[Any]"] = {}
_LEVEL = Choice("error", "warning", "information", "hint", "editor-only", "off")


class Setting(Generic[Value]):
    """One key of the schema, and the attribute of `Settings` that reads it."""

    def __init__(self, key: str, kind: Kind, default: Value, description: str) -> None:
        self.key, self.kind, self.default, self.description = key, kind, default, description
        SCHEMA[key] = self

    def __get__(self, settings: "Settings", owner: type) -> Value:
        return cast(Value, settings.values.get(self.key, self.default))


def _switch(key: str, description: str, default: bool = True) -> Setting[bool]:
    return Setting(key, Switch(), default, description)


def _list(key: str, description: str) -> Setting[tuple[str, ...]]:
    return Setting(key, Strings(), (), description)


def _rule(rule: Rule, description: str, default: str = "warning") -> Setting[str]:
    return Setting(f"rules.{rule}", _LEVEL, default, description)


class Settings:
    """Valid values by dotted key, over the defaults."""

    dialect: Setting[Dialect | Literal["any"]] = Setting(
        "dialect", Choice("any", *DIALECTS), "any", "The English spelling to expect. `any` accepts them all."
    )
    words = _list("words", "Words to accept, besides those in the dictionaries.")
    word_lists = _list("word-lists", "Files of further words to accept, in plain, Vim or cSpell form.")

    misspelling = _rule("misspelling", "A word that is spelled wrongly, or a missing or stray space.")
    confused_word = _rule("confused-word", "A real word in the place of another: `shorter then`.")
    word_form = _rule("word-form", "The wrong form of the right word: `it allow`, `a error`.")
    repeated_word = _rule("repeated-word", "The same word twice: `the the`.")
    other_dialect = _rule("dialect", "A spelling from another dialect than the one that is set.")
    unknown_word = _rule("unknown-word", "A word that is not in the lexicon, probably a name or a term.", "editor-only")

    include = _list("include", "Files to check besides the prose formats, such as `src/**/*.py`.")
    exclude = _list("exclude", "Files and folders never to check.")
    gitignore = _switch("gitignore", "In folders, skip what `.gitignore` files ignore.")
    formats: Setting[tuple[tuple[str, str], ...]] = Setting(
        "formats", ChoiceByPattern(*FORMATS), (), "The format of files by pattern. The last match wins."
    )
    encoding = Setting("encoding", Encoding(), "utf-8", "The encoding of files that are read from disk.")

    complete_words = _switch("completion.words", "Complete the word that is being typed.")
    complete_next_word = _switch("completion.next-word", "Offer the next word after a space.")
    complete_inline = _switch("completion.inline", "Show a likely continuation as ghost text.")
    word_choice = _switch("completion.word-choice", "Offer other words that fit, as code actions.")
    hover = _switch("hover", "Explain the word under the pointer.")
    semantic_tokens = _switch("semantic-tokens", "Colour words by their part of speech.", default=False)
    tone_lens = _switch("lenses.tone", "Show the tone of each section.")
    topic_lens = _switch("lenses.topic", "Show the key phrases of each section.")
    length_lens = _switch("lenses.length", "Show the length and reading time of each section.")
    related_lens = _switch("lenses.related", "Show related passages elsewhere in the workspace.")
    index = _switch("index", "In the editor, index the workspace's documents, for search and related documents.")
    inlay_hints: Setting[InlayHints] = Setting(
        "inlay-hints", Choice("off", "boundaries", "readings"), "off", "What to show inside Chinese and Japanese text."
    )
    translation_target = Setting(
        "translation.target", Choice(*language_codes()), "en", "The language to translate into."
    )

    def __init__(self, values: Mapping[str, object] | None = None) -> None:
        self.values = values or {}

    def severities(self, in_editor: bool = False) -> dict[Rule, Severity]:
        """The rules that are reported."""
        levels = {rule: SCHEMA[f"rules.{rule}"].__get__(self, Settings) for rule in RULES}
        meanings: dict[str, Severity | None] = {"off": None, "editor-only": "information" if in_editor else None}
        return {rule: severity for rule, level in levels.items() if (severity := meanings.get(level, level))}


def layered(*layers: Mapping[str, object]) -> Settings:
    """A later layer's value replaces an earlier one's, but lists add up."""
    values: dict[str, object] = {}
    for layer in layers:
        for key, value in layer.items():
            earlier = values.get(key)
            values[key] = earlier + value if isinstance(earlier, tuple) and isinstance(value, tuple) else value
    return Settings(values)


def parse_settings(table: object, origin: str) -> tuple[dict[str, object], list[str]]:
    """The valid values of a table with nested or dotted keys, and a message for each one that is not."""
    if not isinstance(table, Mapping):
        return {}, [f"{origin}: the settings must be a table, not {table!r}"] if table else []
    values, problems = {}, []
    for key, value in _flatten(table, ""):
        if key not in SCHEMA:
            problems.append(f"{origin}: there is no setting {key!r}; did you mean {nearest(key, SCHEMA)!r}?")
            continue
        try:
            values[key] = SCHEMA[key].kind.parse(value)
        except ValueError as error:
            problems.append(f"{origin}: {key!r} {error}")
    return values, problems


def _flatten(table: Mapping[Any, object], prefix: str) -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        key = f"{prefix}{name}"
        if value is None or (value in ([], {}) and any(known.startswith(f"{key}.") for known in SCHEMA)):
            continue  # an editor's way to say nothing; Lua sends an empty table as a list
        if key not in SCHEMA and not prefix and value and isinstance(value, Mapping):
            yield from _flatten(value, f"{key}.")
        else:
            yield key, value
