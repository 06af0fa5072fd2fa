"""Asks the writer about each finding."""

from lexling.errors import LexlingError
from lexling.markup.edits import Edit, ignore_edits, to_source
from lexling.project.dictionaries import add_words
from lexling.project.fixes import same_fixes
from lexling.project.issues import Issue
from lexling.project.lines import Lines
from lexling.text.words import fold
from lexling_server.cli.checking.output import framed
from lexling_server.cli.checking.runner import Checked
from lexling_server.cli.console import Console

_KEYS = """\
  1, 2, ...  use that suggestion        1!, 2!, ...  and wherever else the file has this finding
  r TEXT     replace with TEXT          a            add the word to the project dictionary
  i          ignore it with a comment   Enter        leave it
  q          save and stop"""
_MOST_CHOICES = 9


class Interview:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._introduced = False
        self._added: set[str] = set()
        self._ignored_line = 0
        self.ended = False

    def ask(self, file: Checked) -> list[Edit]:
        """The edits that the writer chose."""
        lines, edits = Lines(file.source), dict[Edit, None]()
        self._ignored_line = 0
        for issue in file.issues:
            if self.ended:
                break
            is_edited = any(edit.start < issue.end and issue.start < edit.end for edit in edits)
            if is_edited or fold(issue.text) in self._added or issue.line == self._ignored_line:
                continue
            if not self._introduced:
                self._console.print(f"{_KEYS}\n")
                self._introduced = True
            choices = "  ".join(f"{n} {text}" for n, text in enumerate(issue.suggestions[:_MOST_CHOICES], 1))
            self._console.print(framed(self._console, file, lines, issue, choices))
            while (chosen := self._answer(file, issue)) is None:
                self._console.print(_KEYS)
            edits |= dict.fromkeys(chosen)
        return list(edits)

    def _answer(self, file: Checked, issue: Issue) -> list[Edit] | None:
        """None if the answer was not understood, or could not be carried out."""
        answer = self._console.ask("> ")
        if answer is None or answer == "q":
            self.ended = True
            return []
        numbered = {str(number): text for number, text in enumerate(issue.suggestions, 1)}
        if answer in numbered:
            return [Edit(issue.start, issue.end, numbered[answer])]
        if answer.endswith("!") and answer[:-1] in numbered:
            return same_fixes([i for i in file.issues if i.start >= issue.start], issue, numbered[answer[:-1]])
        if answer.startswith("r "):
            typed = answer[2:].strip()  # it may hold markup, but must not break a notebook's JSON
            return [
                Edit(issue.start, issue.end, to_source(typed, "notebook") if file.input.format == "notebook" else typed)
            ]
        try:
            if answer == "a":
                add_words(file.input.project.dictionary, [issue.text])
                self._added.add(fold(issue.text))
                return []
            if answer == "i":
                if edits := ignore_edits(file.input.parse(file.source), issue.start, issue.end):
                    self._ignored_line = issue.line
                    return edits
                raise LexlingError("no comment can be written here")
        except LexlingError as error:
            self._console.note(str(error))
        return [] if answer in ("", "s") else None
