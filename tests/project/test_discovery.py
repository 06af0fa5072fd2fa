import random
import subprocess

import pytest

from command_line import write_files
from lexling.project.discovery import discover
from lexling.project.projects import Projects


def found(root, files, folder="."):
    write_files(root, files if isinstance(files, dict) else dict.fromkeys(files, ""))
    return [path.relative_to(root).as_posix() for path in discover(root / folder, Projects(), pytest.fail)]


def test_prose_is_found_and_nothing_else(tmp_path):
    prose = [".github/a.md", "b.rst", "c/d.tex"]
    others = ["e.py", "f.png", ".git/g.md", "node_modules/h.md", "env/pyvenv.cfg", "env/i.md", ".lexling-words.txt"]
    assert found(tmp_path, prose + others) == prose


def test_settings_add_and_remove_files(tmp_path):
    settings = 'include = ["src/**"]\nexclude = ["old/", "*.tex"]\nword-lists = ["l.txt"]\nformats = {"*.x" = "rst"}'
    names = ["a.md", "b.x", "c.tex", "l.txt", "old/d.md", "src/NOTES", "src/e.py", "src/f.png", "g.py"]
    assert found(tmp_path, {"lexling.toml": settings} | dict.fromkeys(names, "")) == [
        *("a.md", "b.x", "src/NOTES", "src/e.py")
    ]


def test_excluding_all_but_one_folder(tmp_path):
    files = {"lexling.toml": 'exclude = ["/*", "!/docs/"]', "a.md": "", "x/b.md": "", "docs/y/c.md": ""}
    assert found(tmp_path, files) == ["docs/y/c.md"]


def test_ignore_files_above_the_folder_count_unless_they_ignore_it(tmp_path):
    files = {".git/info/exclude": "b.md", ".gitignore": "\ufeffa.md\r\nout/\r\n"}
    files |= dict.fromkeys(["x/a.md", "x/b.md", "x/c.md", "out/d.md"], "")
    assert found(tmp_path, files, "x") == ["x/c.md"]
    assert found(tmp_path, files, "out") == ["out/d.md"]
    assert len(found(tmp_path, {"lexling.toml": "gitignore = false"})) == 4


def test_links_are_not_followed(tmp_path):
    write_files(tmp_path, {"outside/a.md": "", "inside/b.md": ""})
    (tmp_path / "inside/loop").symlink_to(tmp_path)
    (tmp_path / "inside/link.md").symlink_to(tmp_path / "outside/a.md")
    assert found(tmp_path, [], "inside") == ["inside/b.md"]


def test_ignoring_agrees_with_git(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    folders = ["", "x/", "y/", "x/y/", "x/x/", "y/x/y/"]
    write_files(tmp_path, {f"{folder}{name}.md": "" for folder in folders for name in "ab"})
    patterns = [
        "*",
        "*/",
        "*.md",
        "a.md",
        "/b.md",
        "x",
        "y/",
        "/x/",
        "x/*",
        "x/**",
        "**/y/a.md",
        "x/y",
        "[ab].md",
        "y/*/",
    ]
    patterns += [
        "**",
        "**/",
        "x/**/a.md",
        "?.md  ",
        "[^a].md",
        "\\a.md",
        "#a.md",
        "[[:lower:]]",
        "*/*/b.*",
        "a.md/",
        "[",
    ]
    for seed in range(200):
        rng = random.Random(seed)
        ignores = {
            f"{folder}.gitignore": "\n".join(rng.choice(["", "!"]) + p for p in rng.sample(patterns, rng.randrange(4)))
            for folder in ("", "x/")
        }
        ours = found(tmp_path, ignores)
        command = ["git", "ls-files", "--others", "--exclude-per-directory=.gitignore", "*.md"]
        assert ours == subprocess.check_output(command, cwd=tmp_path, text=True).split(), ignores


@pytest.mark.parametrize(
    ("pattern", "left"),
    [("[[:alnum:]].md", "-]"), (r"[a\-c].md", "1]b"), (r"[\]].md", "-1ab"), ("[^[:digit:]a].md", "1a")],
)
def test_sets_of_characters(tmp_path, pattern, left):
    files = {".gitignore": pattern} | {f"{name}.md": "" for name in "-1]ab"}
    assert found(tmp_path, files) == [f"{name}.md" for name in left]


@pytest.mark.parametrize(
    ("pattern", "ignored"),
    [
        ("?.md", "[ a"),  # to git, é is two bytes
        ("??.md", "é"),
        ("./a.md", ""),
        ("[.md", ""),
        ("[[:alpha:]*", ""),
        ("[![:none:]].md", ""),
        ("[[:punct:]].md", "["),
        ("[a-A].md", "a"),
        ("a.md\\", ""),
        ("a.md\r[.md", ""),
        ("***/a.md", "a"),
    ],
)
def test_odd_patterns_mean_what_they_mean_to_git(tmp_path, pattern, ignored):
    names = ["[", "a", "é"]
    left = found(tmp_path, {".gitignore": pattern} | {f"{name}.md": "" for name in names})
    assert left == [f"{name}.md" for name in names if name not in ignored.split()]


def test_a_setting_counts_characters_in_any_composition_and_may_begin_with_a_dot(tmp_path):
    names = ["a.md", "x/a.md", "x/e\u0301.md", "re\u0301sumé.md"]
    settings = 'exclude = ["./a.md", "x/?.md", "!./x/a.md", "résume\u0301.md"]'
    assert found(tmp_path, {"lexling.toml": settings} | dict.fromkeys(names, "")) == ["x/a.md"]


def test_in_a_setting_a_bracket_that_never_closes_stands_for_itself(tmp_path):
    assert found(tmp_path, {"lexling.toml": 'exclude = ["[old*"]', "[old] a.md": "", "b.md": ""}) == ["b.md"]


def test_many_stars_do_not_backtrack(tmp_path):
    assert found(tmp_path, {".gitignore": "*a" * 40 + "*b*", "a" * 200 + ".md": ""}) == ["a" * 200 + ".md"]
