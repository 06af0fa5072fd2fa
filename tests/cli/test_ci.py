import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from command_line import lexling, write_files

REPOSITORY = Path(__file__).parents[2]
TYPO = "You will recieve a letter.\n\n"
OTHER = "It is definately here.\n\n"


def git(folder, *arguments, check=True):
    command = ["git", "-c", "user.name=T", "-c", "user.email=t@example.org", "-c", "commit.gpgsign=false", *arguments]
    return subprocess.run(command, cwd=folder, check=check, capture_output=True, text=True)


def commit(folder, files):
    write_files(folder, files)
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Write")


@pytest.fixture
def repository(tmp_path):
    git(tmp_path, "init", "-b", "main")
    commit(tmp_path, {"docs/a.md": TYPO + "Fine.\n\n" + OTHER, "docs/b.md": TYPO})
    return tmp_path


def changed(folder, *options, since="main"):
    outcome = lexling("check", "--changed-since", since, "--format", "json", *options, cwd=folder)
    assert outcome.err == ""
    return [(Path(found["path"]).name, found["line"]) for found in outcome.json]


def test_only_changed_lines_are_reported(repository):
    assert changed(repository) == []
    write_files(repository, {"docs/a.md": "New.\n\n" + TYPO + "Fine.\n\n" + OTHER + TYPO, "docs/new é.md": TYPO})
    assert changed(repository) == changed(repository / "docs") == [("a.md", 9), ("new é.md", 1)]


def test_renames_line_ends_and_later_work_on_the_base_are_no_changes(repository):
    git(repository, "checkout", "-b", "topic")
    git(repository, "checkout", "main")
    commit(repository, {"docs/b.md": "Mended.\n"})
    git(repository, "checkout", "topic")
    git(repository, "mv", "docs/a.md", "docs/c.md")
    write_files(repository, {"docs/b.md": TYPO.replace("\n", "\r\n")})
    assert changed(repository) == []


def test_only_changed_lines_are_fixed(repository):
    write_files(repository, {"docs/b.md": OTHER + TYPO})
    assert changed(repository, "--fix") == []
    assert (repository / "docs/b.md").read_text() == OTHER.replace("definately", "definitely") + TYPO


def test_no_program_of_the_repository_runs(repository):
    for key in ("core.fsmonitor", "diff.external", "filter.x.clean", "diff.x.textconv"):
        git(repository, "config", key, "touch ran; cat")
    write_files(repository, {".gitattributes": "* filter=x diff=x", "docs/b.md": OTHER})
    assert changed(repository) == [("b.md", 1)]
    assert not (repository / "ran").exists()


@pytest.mark.parametrize("revision", ["nowhere", "--output=x", ""])
def test_a_wrong_revision_is_an_error(repository, revision):
    outcome = lexling("check", f"--changed-since={revision}", cwd=repository)
    assert (outcome.status, f"no revision {revision!r}" in outcome.err) == (2, True)


def test_annotations_are_escaped_and_count_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    write_files(tmp_path, {"d/1%,:\n::x.md": TYPO + "This is the\nthe end.\n"})
    first, second = lexling(
        "check", "--format", "github", "--rule", "repeated-word=hint", cwd=tmp_path / "d"
    ).out.splitlines()
    name = "d/1%25%2C%3A%0A%3A%3Ax.md"
    assert first.startswith(f"::warning file={name},line=1,endLine=1,col=10,endColumn=17,title=Lexling (misspelling)::")
    assert "receive" in first
    assert second.startswith(f"::notice file={name},line=3,endLine=4,title=")


def test_a_file_that_cannot_be_checked_is_annotated(tmp_path):
    outcome = lexling("check", "--format", "github", "a\n::b.md", cwd=tmp_path)
    assert outcome.out == "::error title=Lexling::a%0A::b.md: No such file or directory\n"


def test_excluding_all_but_one_folder_leaves_commit_messages_and_standard_input(tmp_path):
    write_files(tmp_path, {"lexling.toml": 'exclude = ["/*", "!/docs/"]', ".git/COMMIT_EDITMSG": TYPO})
    assert len(lexling("check", ".git/COMMIT_EDITMSG", "-", "--format", "json", stdin=TYPO, cwd=tmp_path).json) == 2
    assert lexling("check", ".git/COMMIT_EDITMSG", "--exclude", "COMMIT_EDITMSG", cwd=tmp_path).status == 0
    assert lexling("check", ".git/COMMIT_EDITMSG", "--exclude", ".git/", cwd=tmp_path).status == 0


def test_a_name_that_git_stores_composed_is_no_new_file(repository):
    commit(repository, {"é.md": TYPO})
    (repository / "é.md").rename(repository / "e\u0301.md")
    assert changed(repository) == []


def test_sarif_names_another_encoding(tmp_path):
    write_files(tmp_path, {"a.md": f"Café. {TYPO}".encode("cp1252")})
    [run] = lexling("check", "--format", "sarif", "--encoding", "cp1252", cwd=tmp_path).json["runs"]
    assert run["artifacts"] == [{"location": {"uri": "a.md", "uriBaseId": "%SRCROOT%"}, "encoding": "windows-1252"}]


@pytest.fixture
def sarif(tmp_path):
    write_files(tmp_path, {"in/é #1.md": f"😀 {TYPO}", "in/{bad}.md": b"\0", "out.md": "This is the\nthe end."})
    return lexling("check", ".", "../out.md", "--format", "sarif", cwd=tmp_path / "in").json


def test_sarif_holds_places_fixes_and_failures(sarif, tmp_path):
    [run] = sarif["runs"]
    inside, outside = (result["locations"][0]["physicalLocation"] for result in run["results"])
    assert inside["artifactLocation"] == {"uri": "%C3%A9%20%231.md", "uriBaseId": "%SRCROOT%"}
    assert (run["columnKind"], inside["region"]["startColumn"]) == ("unicodeCodePoints", 12)
    assert outside["artifactLocation"] == {"uri": (tmp_path / "out.md").as_uri()}
    assert all(run["tool"]["driver"]["rules"][r["ruleIndex"]]["id"] == r["ruleId"] for r in run["results"])
    assert run["results"][0]["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"] == {
        "text": "receive"
    }
    [invocation] = run["invocations"]
    assert not invocation["executionSuccessful"]
    assert invocation["toolExecutionNotifications"][0]["message"]["text"].startswith("{{bad}}.md: binary")


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="SARIF_SCHEMA does not name the schema's file")
def test_sarif_follows_its_schema(sarif):
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes())
    jsonschema.validate(sarif, schema, format_checker=jsonschema.FormatChecker())


def action_steps():
    return yaml.safe_load((REPOSITORY / "action.yml").read_text())["runs"]["steps"]


@pytest.mark.parametrize(
    ("paths", "fail", "status"), [("a b.md\n", "true", 1), ("a b.md", "false", 0), ("a b.md\n$(gone)", "false", 2)]
)
def test_the_actions_script(tmp_path, paths, fail, status):
    write_files(tmp_path, {"a b.md": TYPO})
    variables = {"LEXLING": shutil.which("lexling", path=Path(sys.executable).parent), "PATHS": paths}
    variables |= {"CHANGED_SINCE": "", "SARIF_FILE": "out.sarif", "FAIL_ON_FINDINGS": fail}
    command = ["bash", "-eo", "pipefail", "-c", action_steps()[-1]["run"]]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | variables, capture_output=True, check=False)
    assert (done.returncode, done.stdout.startswith(b"::warning file=a b.md,")) == (status, True)
    assert len(json.loads((tmp_path / "out.sarif").read_bytes())["runs"][0]["results"]) == 1


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_action_passes_actionlint(repository):
    """actionlint reads an action's metadata through a workflow that uses it, and its steps only as a workflow's."""
    inputs = {name: {"type": "string"} for name in yaml.safe_load((REPOSITORY / "action.yml").read_text())["inputs"]}
    steps = [{"uses": "./", "with": dict.fromkeys(inputs, "x")}, *action_steps()]
    workflow = {
        "on": {"workflow_call": {"inputs": inputs}},
        "jobs": {"a": {"runs-on": "ubuntu-latest", "steps": steps}},
    }
    shutil.copy(REPOSITORY / "action.yml", repository)
    write_files(repository, {".github/workflows/a.yml": yaml.safe_dump(workflow)})
    done = subprocess.run(["actionlint"], cwd=repository, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.skipif("TEST_PRE_COMMIT" not in os.environ, reason="slow: it installs HEAD; set TEST_PRE_COMMIT=1")
def test_the_hooks_with_real_pre_commit(repository):
    hooks = [{"id": "lexling"}, {"id": "lexling-commit-message"}]
    head = git(REPOSITORY, "rev-parse", "HEAD").stdout.strip()
    settings = yaml.safe_dump({"repos": [{"repo": str(REPOSITORY), "rev": head, "hooks": hooks}]})
    commit(repository, {".pre-commit-config.yaml": settings, "lexling.toml": 'exclude = ["old/"]'})
    subprocess.run(["pre-commit", "install", "-t", "pre-commit", "-t", "commit-msg"], cwd=repository, check=True)

    def attempt(files, message):
        write_files(repository, files)
        git(repository, "add", ".")
        return git(repository, "commit", "-m", message, check=False)

    assert "c.md:1:10: warning" in attempt({"c.md": TYPO}, "Add a page").stderr
    assert "COMMIT_EDITMSG:1:7: warning" in attempt({"c.md": "Fine.\n"}, "Add a seperate page").stderr
    assert attempt({"old/d.md": TYPO, "e.py": f"# {TYPO}", "f.png": b"\x89\0"}, "Add a page").returncode == 0
