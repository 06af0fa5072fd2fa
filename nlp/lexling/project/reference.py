"""Writes the schema into the settings page (`.md`) or the VS Code manifest (`.json`) that is named."""

import json
import re
import sys
from pathlib import Path
from typing import Any

from lexling.project.settings import SCHEMA, Setting

_GENERATED = re.compile(r"(?s)(<!-- begin generated -->\n).*(<!-- end generated -->)")
_TYPE_NAMES = {"boolean": "`true`, `false`", "array": "a list", "object": "a table", "string": "a name"}


def _default(setting: Setting[Any]) -> object:
    empty: dict[str, object] = {"array": [], "object": {}}
    return empty.get(setting.kind.json_schema()["type"], setting.default)


def vscode_properties() -> dict[str, dict[str, Any]]:
    return {
        f"lexling.{key}": setting.kind.json_schema()
        | {"default": _default(setting), "markdownDescription": setting.description, "scope": "resource", "order": n}
        for n, (key, setting) in enumerate(SCHEMA.items())
    }


def markdown_table() -> str:
    rows = ["| Key | Values | Default | Meaning |", "|---|---|---|---|"]
    for key, setting in SCHEMA.items():
        schema = setting.kind.json_schema()
        values = ", ".join(f"`{name}`" for name in schema.get("enum", ())) or _TYPE_NAMES[schema["type"]]
        values = "a level" if key.startswith("rules.") else values
        rows.append(f"| `{key}` | {values} | `{json.dumps(_default(setting))}` | {setting.description} |")
    return "".join(f"{row}\n" for row in rows)


def regenerated(path: Path) -> str:
    """What the file should hold. The manifest keeps the extension's own `server` and `trace` settings."""
    text = path.read_text("utf-8")
    if path.suffix == ".md":
        return _GENERATED.sub(lambda match: match[1] + markdown_table() + match[2], text)
    manifest = json.loads(text)
    configuration = manifest["contributes"]["configuration"]
    own = {k: v for k, v in configuration["properties"].items() if k.startswith(("lexling.server.", "lexling.trace."))}
    configuration["properties"] = vscode_properties() | own
    return json.dumps(manifest, indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    for file in map(Path, sys.argv[1:]):
        file.write_text(regenerated(file), "utf-8", newline="\n")
