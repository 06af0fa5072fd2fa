"""Findings as a SARIF 2.1.0 log."""

import codecs
import os
import re
from pathlib import Path
from urllib.parse import quote

from lexling import __version__
from lexling.project.issues import Issue
from lexling.project.settings import SCHEMA, Severity
from lexling.spelling.findings import RULES
from lexling_server.cli.checking.output import Output
from lexling_server.cli.checking.runner import Checked
from lexling_server.cli.console import Console

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS: dict[Severity, str] = {"error": "error", "warning": "warning", "information": "note", "hint": "note"}
_SPELLINGS = {"-sig": "", "-le": "le", "-be": "be", "iso8859": "iso-8859", "cp125": "windows-125", "euc_": "euc-"}
_BASE = "%SRCROOT%"


class SarifOutput(Output):
    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._results: list[dict[str, object]] = []
        self._artifacts: list[dict[str, object]] = []
        self._here = Path.cwd()

    def add(self, file: Checked) -> None:
        path = file.input.path
        if path.is_relative_to(self._here):
            artifact = {"uri": quote(os.fsencode(path.relative_to(self._here).as_posix())), "uriBaseId": _BASE}
        else:
            artifact = {"uri": path.as_uri()}
        if (encoding := _registered_name(file.input.project.settings.encoding)) != "utf-8":
            self._artifacts.append({"location": artifact, "encoding": encoding})  # columns and fixes depend on it
        self._results += (_result(issue, artifact) for issue in file.issues)

    def finish(self) -> None:
        failures = [{"level": "error", "message": _message(text)} for text in self.console.errors]
        run = {
            "tool": {"driver": {"name": "Lexling", "semanticVersion": __version__, "rules": list(map(_rule, RULES))}},
            "invocations": [{"executionSuccessful": not failures, "toolExecutionNotifications": failures}],
            "originalUriBaseIds": {_BASE: {"uri": f"{self._here.as_uri().removesuffix('/')}/"}},
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "defaultEncoding": "utf-8",
            "artifacts": self._artifacts,
            "results": self._results,
        }
        self.console.print_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _registered_name(encoding: str) -> str:
    """IANA's name for it."""
    name = codecs.lookup(encoding).name
    for pythons, registered in _SPELLINGS.items():
        name = name.replace(pythons, registered)
    return name


def _message(text: str) -> dict[str, str]:
    """Braces would be read as placeholders, and brackets as a link."""
    if "](" in text:
        text = re.sub(r"[\\\[\]]", r"\\\g<0>", text)
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _rule(rule: str) -> dict[str, object]:
    description = {"text": SCHEMA[f"rules.{rule}"].description.replace("`", '"')}
    advice = {"text": "Correct the text, or accept the word by adding it to .lexling-words.txt."}
    return {"id": rule, "shortDescription": description, "fullDescription": description, "help": advice}


def _result(issue: Issue, artifact: dict[str, str]) -> dict[str, object]:
    region = {"startLine": issue.line, "startColumn": issue.column}
    region |= {"endLine": issue.end_line, "endColumn": issue.end_column}
    fixes = [
        {
            "description": _message(f"Replace with “{text}”."),
            "artifactChanges": [
                {
                    "artifactLocation": artifact,
                    "replacements": [{"deletedRegion": region, "insertedContent": {"text": text}}],
                }
            ],
        }
        for text in dict.fromkeys(issue.suggestions)
    ]
    location = {"artifactLocation": artifact, "region": {**region, "snippet": {"text": issue.text}}}
    return {
        "ruleId": issue.rule,
        "ruleIndex": RULES.index(issue.rule),
        "level": _LEVELS[issue.severity],
        "message": _message(issue.message),
        "locations": [{"physicalLocation": location}],
        "fixes": fixes,
    }
