"""`--fix`, `--diff` and `--interactive`."""

import os

from lexling.errors import LexlingError
from lexling.markup.edits import Edit, apply_edits
from lexling.project.fixes import sure_fixes
from lexling.project.places import shown
from lexling.project.projects import Projects
from lexling.project.rewriting import encode_like, replace_content
from lexling_server.cli.checking.interview import Interview
from lexling_server.cli.checking.patches import patch_lines
from lexling_server.cli.checking.runner import Checked, Runner
from lexling_server.cli.console import Console, Style, terminal_safe

_DIFF_STYLES: dict[bytes, Style] = {b"+": "green", b"-": "red", b"@": "cyan"}


class Fixer:
    def __init__(self, console: Console, runner: Runner, projects: Projects, *, preview: bool, ask: bool) -> None:
        self._console, self._runner, self._projects, self._preview = console, runner, projects, preview
        self._interview = Interview(console) if ask else None

    def fix(self, file: Checked) -> Checked:
        """The file afterwards, with the findings that are left."""
        try:
            edits = sure_fixes(file.issues)
            if edits and file.input.project.problems:
                self._console.error(f"{file.input.name}: left alone until the settings are valid")
                edits = []
            if self._preview:
                self._print_diff(file, _edited(file, edits))
                return file
            file = self._apply(file, edits)
            if self._interview and file.issues and not self._interview.ended:
                file = self._with_current_words(file)
                file = self._apply(file, self._interview.ask(file))
                file = self._with_current_words(file)
        except LexlingError as error:
            self._console.error(error)
        if file.input.piped is not None and not self._preview:
            self._console.write_bytes(file.data)
        return file

    def _apply(self, file: Checked, edits: list[Edit]) -> Checked:
        if not edits:
            return file
        data = _edited(file, edits)
        if file.input.piped is None:
            replace_content(file.input.path, file.input.name, file.data, data)
        corrections = file.corrections + sum(edit.start < edit.end for edit in edits)
        return self._runner.recheck(file._replace(data=data, corrections=corrections))

    def _with_current_words(self, file: Checked) -> Checked:
        self._projects.refresh()
        project = self._projects.of_file(file.input.path)
        if project is file.input.project:
            return file
        return self._runner.recheck(file._replace(input=file.input._replace(project=project)))

    def _print_diff(self, file: Checked, after: bytes) -> None:
        path = file.input.path  # git does not apply a patch through a link
        name = os.fsencode(shown(path.resolve() if path.is_symlink() else path).replace(os.sep, "/").removeprefix("/"))
        for line in patch_lines(name, file.data, after):
            if self._console.is_terminal:
                text = terminal_safe(line.decode(file.input.project.settings.encoding, "replace").rstrip("\r\n"))
                self._console.print(self._console.paint(text, _DIFF_STYLES.get(line[:1], "dim")))
            else:  # a patch must hold the file's own bytes
                self._console.write_bytes(line)


def _edited(file: Checked, edits: list[Edit]) -> bytes:
    if not edits:
        return file.data
    item = file.input
    return encode_like(file.data, apply_edits(file.source, edits), item.name, item.project.settings.encoding)
