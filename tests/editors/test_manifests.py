"""The clients keep step with the server. These tests need no editor."""

import json
import re
import tomllib

from lexling.markup.formats import FORMATS, format_of_language
from lexling.project.reference import regenerated
from real_editors import CLIENTS

MANIFEST = CLIENTS / "vscode" / "package.json"


def test_the_settings_of_the_extension_are_the_generated_ones():
    assert MANIFEST.read_text("utf-8") == regenerated(MANIFEST), "run: python -m lexling.project.reference MANIFEST"


def test_the_extension_activates_for_every_format():
    languages = {event.removeprefix("onLanguage:") for event in json.loads(MANIFEST.read_bytes())["activationEvents"]}
    formats = {format_of_language(language) or language for language in languages}
    # VS Code opens a notebook as cells, each in a language of its own.
    assert formats == FORMATS.keys() - {"text", "notebook"} | {"plaintext"}


def test_the_clients_have_the_version_of_the_server():
    version = tomllib.loads((CLIENTS.parent / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert json.loads(MANIFEST.read_bytes())["version"] == version
    assert re.search(r";; Version: (.*)", (CLIENTS / "emacs" / "lexling.el").read_text("utf-8"))[1] == version


def test_the_lock_file_names_no_registry():
    packages = json.loads(MANIFEST.with_name("package-lock.json").read_bytes())["packages"]
    assert not [name for name, package in packages.items() if "resolved" in package]
