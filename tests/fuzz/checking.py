"""The whole of `lexling check`: each finding covers its text, and `--fix` changes nothing else."""

import json
import re

from command_line import lexling
from fuzz.choices import pieces
from fuzz.markup import as_notebook, fragments
from fuzz.positions import line_spans
from fuzz.projects import scratch_folder
from lexling.markup.formats import DOCUMENT_FORMATS
from lexling.markup.reader import read_prose

_PROSE = pieces(
    "You·will·recieve·it· It·is·definately·here. ·in·the·the·box· shorter·then·that· a·error· it·allow·you· Teh· the· "
    "·the ·of· recieve seperate Recieve RECIEVE reci eve inthe· docu·mentation· doesn’t dosen't cafe\u0301 a· an· "
    "colour ·and· .· 日本語 \u00ad"
)


def check_command(choices):
    format = choices.pick([*DOCUMENT_FORMATS, "python", "rust"])
    text = "".join(choices.text(_PROSE, 3) + choices.text(fragments(format), 2) for _ in range(choices.below(12)))
    text = (as_notebook(text) if format == "notebook" else text).encode(errors="replace").decode().replace("\0", "")
    source = text.removeprefix("\ufeff")

    def run(*options):
        settings = ["--dialect", "en-US", "--rule", "unknown-word", "--input-format", format]
        outcome = lexling("check", "-", *settings, *options, stdin=text, cwd=scratch_folder("check").name)
        assert outcome.status < 2, outcome.err
        return outcome.out

    issues, lines = json.loads(run("--format", "json")), line_spans(source)
    expected, reached = text.removesuffix(source) if source else text, 0
    for issue in issues:
        start, end = issue["start"], issue["end"]
        assert 0 <= start < end <= len(source) and source[start:end] == issue["text"]
        assert lines[issue["line"] - 1][0] + issue["column"] - 1 == start
        assert lines[issue["end_line"] - 1][0] + issue["end_column"] - 1 == end
        assert issue["text"] not in issue["suggestions"]
        if issue["sure"]:
            assert reached <= start
            expected, reached = expected + source[reached:start] + issue["suggestions"][0], end
    if not issues:
        return
    assert (fixed := run("--fix")) == expected + source[reached:]
    assert _structure(fixed, format) == _structure(text, format)
    assert _patched(text, run("--diff")) == fixed
    output, lines_each = choices.pick([("text", 3), ("github", 1)])
    printed = run("--format", output).splitlines()
    assert len(printed) == len(issues) * lines_each and not any(c < " " for line in printed for c in line)


def _patched(text, patch):
    old, new, reached = re.findall(r".*\n|.+", text), [], 0
    for line in re.findall(r".*\n(?:\\ No newline.*\n)?", patch)[2:]:
        mark, line = line[0], line[1:].removesuffix("\n\\ No newline at end of file\n")
        if mark == "@":
            old_start, _, new_start, _ = map(int, re.findall(r"\d+", line))
            new, reached = new + old[reached : old_start - 1], old_start - 1
            assert len(new) == new_start - 1
            continue
        if mark != "+":
            assert old[reached] == line
            reached += 1
        new += [line] * (mark != "-")
    return "".join(new + old[reached:])


def _structure(source, format):
    """A correction makes and destroys no markup."""
    paragraphs = read_prose(source, format).paragraphs()
    return [(paragraph.kind, paragraph.text.count("\ufffc")) for _, paragraph in paragraphs]
