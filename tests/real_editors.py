"""What the tests in real editors share: finding the editors, and a workspace to open in them."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

CLIENTS = Path(__file__).parents[1] / "clients"
SCRIPTS = sysconfig.get_path("scripts")  # where the `lexling` under test is
PATIENCE_SECONDS = 180  # only a failure waits this long

SLIP = "😀 猫 We will recieve the parcel tomorrow."
FIXED = SLIP.replace("recieve", "receive")
TERM = "We deploy it with Zorblatt today."
JAPANESE = "😀 東京大学で勉強します。"  # 東京|大学|で|勉強|し|ます, where editors see one word in 東京大学
PORTUGUESE = "Eu tenho um carro."
REVIEW = """\
# The harbour hotel

The hotel stands beside the harbour, near the ferry terminal. We booked a room there in March.

The harbour view was wonderful, and the friendly staff gave us an excellent breakfast. We loved it.
"""
NEIGHBOUR = "# Ferries\n\nThe ferry leaves the harbour terminal at noon. Bicycles travel free.\n"


def missing(what):
    reason = f"{what} is missing: see Testing in docs/editors.md"
    if os.environ.get("LEXLING_REQUIRE_EDITORS") == "1":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def make_workspace(folder):
    folder.mkdir(parents=True)
    (folder / "lexling.toml").touch()
    (folder / "ferries.md").write_text(NEIGHBOUR, "utf-8")
    return folder


def environment(home, **extra):
    """The user's own, with an empty home in place of their editor configuration."""
    home.mkdir(exist_ok=True)
    kept = {name: value for name, value in os.environ.items() if not re.match(r"XDG_\w+_HOME|VSCODE_|VIM", name)}
    return kept | {"HOME": str(home), "LC_ALL": "C.UTF-8"} | extra


def run_script(command, workspace):
    """Run an editor without a screen, with `lexling` on its PATH, and return what it prints."""
    env = environment(workspace.parent / "home", PATH=SCRIPTS + os.pathsep + os.environ["PATH"])
    done = subprocess.run(
        command,
        cwd=workspace,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=2 * PATIENCE_SECONDS,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
