import json
from pathlib import Path

import pytest

from command_line import write_files
from lexling.errors import LexlingError
from lexling.project.places import user_dictionary
from lexling.project.projects import Projects
from lexling.project.reference import regenerated, vscode_properties
from lexling.project.settings import SCHEMA, Settings, parse_settings

REPOSITORY = Path(__file__).parents[2]


def project(folder, files, name="a.md", **options):
    write_files(folder, files)
    return Projects(**options).of_file(folder / name)


@pytest.mark.parametrize("name", ["docs/settings.md", "clients/vscode/package.json"])
def test_generated_files_are_current(name):
    if not (path := REPOSITORY / name).exists():
        pytest.skip(f"this copy has no {name}")
    assert path.read_text("utf-8") == regenerated(path), f"run: python -m lexling.project.reference {name}"


def test_the_manifest_keeps_the_extensions_own_settings(tmp_path):
    properties = {"lexling.server.path": {"type": "string"}, "lexling.gone": {}}
    write_files(tmp_path, {"package.json": json.dumps({"contributes": {"configuration": {"properties": properties}}})})
    written = json.loads(regenerated(tmp_path / "package.json"))["contributes"]["configuration"]["properties"]
    assert set(written) == {"lexling.server.path", *(f"lexling.{key}" for key in SCHEMA)}


def test_the_defaults_that_vscode_sends_change_nothing():
    sent = {key.removeprefix("lexling."): entry["default"] for key, entry in vscode_properties().items()}
    assert parse_settings(sent, "editor") == ({key: setting.default for key, setting in SCHEMA.items()}, [])


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('dialekt = "en-US"', "there is no setting 'dialekt'; did you mean 'dialect'?"),
        ('dialect = "en_us"', "'dialect' cannot be 'en_us'; did you mean 'en-US'?"),
        ('[rules]\nmispelling = "off"', "'rules.mispelling'; did you mean 'rules.misspelling'?"),
        ('[rule]\ndialect = "off"', "did you mean 'rules.dialect'?"),
        ('misspelling = "off"', "did you mean 'rules.misspelling'?"),
        ('rules.word-form = "warn"', "did you mean 'warning'?"),
        ("rules.word-form = false", "did you mean 'off'?"),
        ("word_lists = []", "did you mean 'word-lists'?"),
        ("[lensses]", "there is no setting 'lensses'"),
        ('exclude = "vendor"', "'exclude' must be a list of strings"),
        ('hover = "no"', "'hover' must be true or false"),
        ('encoding = "utf-9"', "did you mean 'utf-8'?"),
        ('encoding = "zlib"', "not a text encoding"),
        ('formats = {"*.x" = "markdwon"}', "did you mean 'markdown'?"),
        ('word-lists = ["gone.txt"]', "gone.txt, which is not a file"),
        ('word-lists = ["."]', "which is not a file"),
        ("dialect = en-US", "not valid TOML"),
        (b"# \xe9\n", "not valid UTF-8"),
    ],
)
def test_a_wrong_setting_is_explained(tmp_path, toml, message):
    [problem] = project(tmp_path, {"lexling.toml": toml}).problems
    assert problem.startswith(str(tmp_path / "lexling.toml"))
    assert message in problem


def test_valid_settings_apply_beside_a_wrong_one(tmp_path):
    assert project(tmp_path, {"lexling.toml": '\ufeffwrong = 1\r\ndialect = "en-CA"\r\n'}).spelling.dialect == "en-CA"


def test_the_nearest_file_with_our_settings_wins(tmp_path):
    files = {
        "lexling.toml": 'dialect = "en-US"\nhover = false',
        "pyproject.toml": '[tool.lexling]\ndialect = "en-CA"',
        "other/pyproject.toml": '[project]\ndependencies = ["lexling"]',
        "broken/pyproject.toml": "[[[",
        "own/pyproject.toml": '[tool.lexling]\ndialect = "en-GB"',
    }
    assert project(tmp_path, files, "other/deep/a.md").settings.dialect == "en-US"
    assert project(tmp_path, files, "broken/a.md").problems == []
    own = project(tmp_path, files, "own/a.md")
    assert (own.settings.dialect, own.settings.hover, own.root) == ("en-GB", True, tmp_path / "own")


def test_the_project_beats_the_editor_and_options_beat_both(tmp_path):
    editor = {"dialect": "en-AU", "lenses": {"tone": False}, "words": ["one"], "encoding": "cp1252"}
    files = {"lexling.toml": 'dialect = "en-GB"\nwords = ["Two"]\nencoding = "latin-1"'}
    found = project(tmp_path, files, editor=editor, overrides={"encoding": "gbk"})
    assert (found.settings.dialect, found.settings.tone_lens, found.settings.encoding) == ("en-GB", False, "gbk")
    assert found.spelling.words == {"one", "two"}


@pytest.mark.parametrize("editor", [None, [], {"dialect": None, "rules": [], "formats": []}, {"server": {"path": "x"}}])
def test_what_editors_send_for_nothing_is_no_problem(tmp_path, editor):
    assert project(tmp_path, {}, editor=editor).problems == []


def test_a_wrong_option_is_an_error():
    with pytest.raises(LexlingError, match="did you mean 'en-GB'"):
        Projects(overrides={"dialect": "GB"})


def test_unknown_words_show_only_in_the_editor_until_turned_on():
    assert "unknown-word" not in Settings().severities()
    assert Settings().severities(in_editor=True)["unknown-word"] == "information"
    assert Settings({"rules.unknown-word": "hint"}).severities()["unknown-word"] == "hint"
    assert "unknown-word" not in Settings({"rules.unknown-word": "off"}).severities(in_editor=True)


def test_words_come_from_every_dictionary(tmp_path):
    write_files(user_dictionary().parent, {"words.txt": "mine\n"})
    files = {"lexling.toml": 'word-lists = ["x/a.add"]', "x/a.add": "listed/=\n", ".lexling-words.txt": "Cafe\u0301’s"}
    assert project(tmp_path, files, "x/a.md").spelling.words == {"mine", "listed", "café's"}


def test_a_new_dictionary_belongs_in_the_root(tmp_path):
    assert project(tmp_path, {}, "x/a.md", home=tmp_path).dictionary.parent == tmp_path
    assert project(tmp_path, {"x/.git": ""}, "x/y/a.md", home=tmp_path).dictionary.parent == tmp_path / "x"
    assert project(tmp_path, {"x/y/lexling.toml": ""}, "x/y/z/a.md").dictionary.parent == tmp_path / "x/y"


@pytest.mark.parametrize(
    "change",
    [
        {"lexling.toml": 'words = ["new"]'},
        {"sub/lexling.toml": 'words = ["new"]'},
        {"sub/pyproject.toml": 'tool.lexling.words = ["new"]'},
        {".lexling-words.txt": "new"},
        {"list.txt": "new"},
    ],
)
def test_changes_are_noticed_without_a_watcher(tmp_path, change):
    write_files(tmp_path, {"lexling.toml": 'word-lists = ["list.txt"]', "list.txt": "", "sub/pyproject.toml": ""})
    projects = Projects()
    before = projects.of_file(tmp_path / "sub/a.md")
    assert not projects.refresh()
    assert projects.of_file(tmp_path / "sub/b.md") is before
    write_files(tmp_path, change)
    assert projects.refresh()
    assert projects.of_file(tmp_path / "sub/a.md").spelling.words == {"new"}


def test_a_deleted_working_folder_stops_nothing(tmp_path, monkeypatch):
    (tmp_path / ".lexling-words.txt").write_text("zorp\n")
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    assert (Projects().of_folder(tmp_path).words, Projects().of_folder(None).words) == (["zorp"], [])
