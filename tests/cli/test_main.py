import os
import signal
import subprocess
import sys
from importlib.metadata import version
from unittest import mock

import pytest

from command_line import COMMAND, lexling, lexling_process, write_files
from lexling_server.cli.main import COMMANDS

TYPO = "Café: you will recieve a letter.\n"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices and signals")


def command_after(prelude):
    return [sys.executable, "-c", f"import sys\n{prelude}\nfrom lexling_server.cli.main import main\nmain()"]


def in_python(prelude, *arguments, **options):
    return subprocess.run([*command_after(prelude), *arguments], capture_output=True, text=True, **options)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name):
    outcome = lexling(name, "--help")
    assert (outcome.status, outcome.out.startswith(f"usage: lexling {name}")) == (0, True)


def test_the_version_is_the_packages():
    assert lexling("--version").out == f"lexling {version('lexling')}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "commands:"), (["chekc"], "did you mean `lexling check`?"), (["check", "--nope"], "unrecognized arguments")],
)
def test_a_wrong_command_line_is_explained(arguments, message):
    outcome = lexling(*arguments)
    assert (outcome.status, outcome.out, message in outcome.err) == (2, "", True)


def test_an_interrupt_while_the_command_loads_is_silent():
    script = (
        "import sys\nfrom lexling_server.__main__ import main\n"
        "class Interrupting:\n    def find_spec(*_): raise KeyboardInterrupt\n"
        "sys.meta_path.insert(0, Interrupting)\nmain()"
    )
    outcome = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (outcome.returncode, outcome.stderr) == (130, "")


def test_text_is_utf8_in_any_locale():
    locale = {"LC_ALL": "C", "PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert f"日本 {TYPO}" in lexling_process("check", "-", input=f"日本 {TYPO}".encode(), env=os.environ | locale).out


@on_linux
def test_a_name_that_is_not_utf8_survives_json(tmp_path):
    write_files(tmp_path, {os.fsdecode(b"\xe9.md"): TYPO})
    [found] = lexling("check", "--format", "json", cwd=tmp_path).json
    assert os.fsencode(found["path"]) == b"\xe9.md"


def test_checking_imports_only_what_it_needs(tmp_path):
    write_files(tmp_path, {"a.md": TYPO})
    prelude = "import os; os._exit = lambda status: print(*sys.modules, file=sys.stderr)"
    loaded = set(in_python(prelude, "check", "a.md", cwd=tmp_path).stderr.split())
    assert "numpy" in loaded
    assert not loaded & {"pygls", "scipy", "pygments", "tomllib", "multiprocessing", "difflib", "shutil"}


def test_a_closed_pipe_ends_in_silence():
    child = subprocess.Popen([*COMMAND, "check", "-"], stdin=-1, stdout=-1, stderr=-1)
    child.stdout.close()
    assert (child.communicate(TYPO.encode())[1], child.returncode) == (b"", 141)


@on_linux
def test_a_full_disk_behind_the_output_is_an_error():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([*COMMAND, "check", "-"], input=TYPO.encode(), stdout=full, stderr=-1, check=False)
    assert (done.returncode, done.stderr) == (2, b"lexling: No space left on device\n")


@on_linux
@pytest.mark.parametrize("stop", ["ctrl-c", "kill"])
def test_stopping_is_silent_and_leaves_no_worker(tmp_path, stop):
    write_files(tmp_path, {f"{n}.txt": f"{TYPO}\n" * 200 for n in range(8)})  # more output than a pipe holds
    command = command_after(
        "from lexling_server.cli.checking import runner as r; r.BATCH_WEIGHT = r.WEIGHT_FOR_A_WORKER = 1"
    )
    default_signals = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    options = {"cwd": tmp_path, "start_new_session": True, "preexec_fn": default_signals}
    child = subprocess.Popen([*command, "check", "--jobs", "2"], stdout=-1, stderr=-1, **options)
    child.stdout.read(1)
    if stop == "kill":
        child.kill()
    else:
        os.killpg(child.pid, signal.SIGINT)
    _, messages = child.communicate(timeout=60)  # returns only when every worker has let go of the pipes
    assert (messages, child.returncode) == (b"", -signal.SIGKILL if stop == "kill" else -signal.SIGINT)


@on_linux
def test_a_terminal_gets_colour_and_a_progress_bar(tmp_path):
    write_files(tmp_path, {"a.md": TYPO, "b.md": TYPO})
    screen, terminal = os.openpty()
    options = {"stdout": terminal, "stderr": terminal, "env": os.environ | {"TERM": "xterm"}}
    subprocess.run([*COMMAND, "check"], cwd=tmp_path, check=False, **options)
    shown = os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert b"\x1b[33mwarning:" in shown
    assert b"100%\x1b[K\r\x1b[KChecked 2 files" in shown


def test_a_missing_model_is_one_line(tmp_path):
    write_files(tmp_path, {"a.md": TYPO, "b.md": TYPO})
    prelude = "import pathlib, lexling.models.store as store; store.MODELS = pathlib.Path('gone')"
    done = in_python(prelude, "check", "--format", "json", cwd=tmp_path)
    [line] = done.stderr.splitlines()
    assert (done.returncode, line.endswith("reinstall Lexling")) == (2, True)
    assert in_python(prelude, "check", "--fix", "-", input=TYPO).stdout == TYPO
    assert '"executionSuccessful": false' in in_python(prelude, "check", "--format", "sarif", cwd=tmp_path).stdout


def test_a_file_that_exhausts_the_memory_is_named(tmp_path, monkeypatch):
    write_files(tmp_path, {"a.md": TYPO, "b.tex": TYPO})
    monkeypatch.setattr("lexling.markup.latex.Latex.read_block", mock.Mock(side_effect=MemoryError))
    outcome = lexling("check", "--format", "json", cwd=tmp_path)
    assert (outcome.err, len(outcome.json)) == ("lexling: b.tex: out of memory\n", 1)


def test_an_endless_line_of_standard_input_is_refused():
    assert "larger than the limit of 16 MB" in lexling("segment", stdin=b"a" * 17_000_000).err


def test_names_and_words_are_utf8_in_any_locale(tmp_path):
    (tmp_path / "é.md").write_text("You will recieve it.")
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert lexling_process("check", cwd=tmp_path, env=ascii_locale).out.startswith("é.md:1:10:")
    assert lexling_process("words", "--add", "Zoë", cwd=tmp_path, env=ascii_locale).status == 0
    assert (tmp_path / ".lexling-words.txt").read_bytes() == "Zoë\n".encode()


def test_an_empty_path_is_not_the_working_folder(tmp_path):
    outcome = lexling("check", "", cwd=tmp_path)
    assert outcome.status == 2
    assert "empty path" in outcome.err
