"""One window serves all tests. It starts as a new user's: untrusted, with no server and no Python."""

import json
import re
import subprocess
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

import real_editors as real
import vscode_window as vscode

INSTALL_MILLISECONDS = 600_000


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    real.program("code-server")
    vscode.chromium()
    if not find_spec("playwright"):
        real.missing("Playwright for Python")
    folder = tmp_path_factory.mktemp("vscode")
    workspace = real.make_workspace(folder / "workspace")
    subprocess.run(["git", "init", "--quiet", workspace], check=True)

    own_server, witness = workspace / "own-server", folder / "own-server-ran"
    own_server.write_text(f"#!/bin/sh\n: > '{witness}'\nexec '{real.SCRIPTS}/lexling' \"$@\"\n")
    own_server.chmod(0o755)
    (workspace / ".vscode").mkdir()
    named = {"lexling.server.path": str(own_server), "lexling.server.python": str(own_server)}
    (workspace / ".vscode" / "settings.json").write_text(json.dumps(named))

    with (
        vscode.code_server(folder, vscode.package(sys.executable), vscode.new_user(folder), {}) as address,
        vscode.open_window(address, workspace) as window,
    ):
        window.open("first.md", real.SLIP)
        offer = window.click_button("Install")
        window.page.get_by_text("needs Python").first.wait_for(state="attached")
        (folder / "bin" / "python3").symlink_to(sys._base_executable)
        advice = window.click_button("Try Again")
        window.page.get_by_text("Installing Lexling").first.wait_for(state="attached")
        failure = window.page.get_by_text(re.compile("could not be installed|did not start"))
        window.squiggles.or_(failure).first.wait_for(timeout=INSTALL_MILLISECONDS)
        assert not failure.all_inner_texts()
        yield SimpleNamespace(
            window=window, folder=folder, offer=offer, advice=advice, witness=witness, ran_untrusted=witness.exists()
        )


@pytest.fixture
def window(first_run, request):
    first_run.window.reset()
    yield first_run.window
    first_run.window.page.screenshot(path=first_run.folder / f"{request.node.name}.png")


def test_the_first_run_installs_the_carried_wheel(first_run, window):
    assert "private Python environment" in first_run.offer
    assert "Python 3.11 or later" in first_run.advice
    (origin,) = first_run.folder.glob("data/User/globalStorage/*/servers/*/lib/*/*/lexling-*/direct_url.json")
    assert json.loads(origin.read_bytes())["url"].startswith((first_run.folder / "extensions").as_uri())
    window.expect(window.status.locator(".codicon-book")).to_be_visible()


def test_a_slip_after_an_emoji_is_marked_and_fixed(window):
    window.open("slip.md", real.SLIP)
    window.expect(window.squiggles).to_have_count(1)
    window.command("Go to Next Problem (Error, Warning, Info)")
    window.expect_cursor(f"Col {real.SLIP.index('recieve') + 1}")
    window.press("Escape")
    window.code_action('to "receive"')
    window.expect(window.lines).to_have_text(real.FIXED)
    window.expect(window.squiggles).to_have_count(0)


def test_adding_a_word(window):
    window.open("term.md", real.TERM)
    window.expect(window.squiggles).to_have_count(1)
    window.go_to(1, real.TERM.index("Zorblatt") + 2)
    window.code_action("project dictionary")
    window.expect(window.squiggles).to_have_count(0)
    assert (window.workspace / ".lexling-words.txt").read_text("utf-8").split() == ["Zorblatt"]


def test_completion(window):
    window.open("thanks.md", "Thank you very mu")
    window.press("End")
    much = window.page.locator(".suggest-widget .monaco-list-row").get_by_text("much", exact=True)
    window.insist(lambda: (window.press("Control+Space"), much.click(timeout=vscode.ONE_TRY)))
    window.expect(window.lines).to_contain_text("Thank you very much")


def test_ghost_text(window):
    window.open("ghost.md", "For more inf")
    ghost = window.editor.locator(".ghost-text-decoration, .ghost-text").first
    window.retry(lambda: window.press("End", "Backspace", "f"), ghost)
    window.press("Tab")
    window.expect(window.lines).to_contain_text("For more information")
    window.expect_cursor(re.compile(r"Col [2-9]\d"))  # it was taken, and is not still a ghost


def test_hover(window):
    window.open("hover.md", "We booked a room.")
    window.go_to(1, 6)
    assert "booked" in window.hover("verb")


def test_a_lens_leads_to_a_passage(window):
    window.open("review.md", real.REVIEW)
    lens = window.editor.locator(".codelens-decoration a", has_text="Tone: positive")
    window.pick(lambda: lens.click(timeout=vscode.ONE_TRY), "wonderful")
    window.expect_cursor("Ln 5,")


def test_word_motion_in_japanese_and_in_english(window):
    window.open("words.md", f"{real.JAPANESE} plain_name here\n")
    window.press("ArrowRight", "ArrowRight")
    window.hover("とうきょう")  # a key would not wait for the models to load
    window.press("Escape", "Control+Delete")
    window.expect(window.lines).to_contain_text("😀 大学で勉強します。")
    window.press("Control+ArrowRight", "Control+ArrowRight", "Control+Shift+ArrowRight")
    window.expect_cursor("(2 selected)")
    window.press("ArrowRight", "Control+ArrowLeft", "Control+Backspace")
    window.expect(window.lines).to_contain_text("😀 大学勉強します。")
    window.press("End", "Control+ArrowLeft", "Control+Backspace")
    window.expect(window.lines).to_have_text("😀 大学勉強します。 here")


def test_readings_come_and_go(window):
    window.open("readings.md", real.JAPANESE)
    window.command("Lexling: Toggle Chinese and Japanese Readings")
    window.expect(window.lines).to_contain_text("とうきょう")
    window.command("Lexling: Toggle Chinese and Japanese Readings")
    window.expect(window.lines).to_have_text(real.JAPANESE)


def test_part_of_speech_colours_come_and_go(window):
    window.open("colours.md", "We booked a room.")
    verb = window.lines.get_by_text("booked", exact=True)  # an element of its own only while it has its own colour
    window.command("Lexling: Toggle Part-of-Speech Colours")
    window.expect(verb).to_have_count(1)
    window.page.keyboard.insert_text("They quickly left. ")
    window.expect(window.lines.get_by_text("quickly", exact=True)).to_have_count(1)
    window.expect(verb).to_have_count(1)
    window.command("Lexling: Toggle Part-of-Speech Colours")
    window.expect(verb).to_have_count(0)


def test_translation(window):
    window.open("carro.md", real.PORTUGUESE)
    window.pick(lambda: window.command("Lexling: Translate Selection or Sentence"), re.compile(r"^I .*car\."))
    window.expect(window.lines).to_have_text(re.compile(r"^I\s.*car\.$"))


def test_search(window):
    def search():
        window.command("Lexling: Search the Workspace's Prose")
        window.picker.get_by_placeholder("Words to look for").fill("bicycle", timeout=vscode.ONE_TRY)

    window.pick(search, "ferries.md:3")
    window.expect(window.lines).to_contain_text("Bicycles travel free")


def test_passages_are_workspace_symbols_in_prose_but_not_in_code(window):
    window.open("notes.md", "Some notes.")
    window.quick_open("#bicycle", "Bicycles travel free")
    window.expect(window.lines).to_contain_text("Bicycles travel free")
    window.open("main.lua", "return 1")
    window.press("F1")
    window.picker.locator("input[type=text]").fill("#bicycle")
    window.expect(window.picker).to_contain_text("No matching workspace symbols")


def test_report(window):
    window.command("Lexling: Show a Report on the Workspace")
    page = window.page.frame_locator("iframe.webview").frame_locator("#active-frame")
    window.expect(page.locator("body")).to_contain_text("ferries.md")
    window.command("View: Close Editor")


def test_an_untitled_buffer_is_checked_and_a_restart_finds_a_server_from_pipx(first_run, window):
    window.command("File: New Untitled Text File")
    window.page.locator(".monaco-editor.focused[data-uri^='untitled:']").wait_for()
    window.page.keyboard.insert_text(real.SLIP)
    window.expect(window.squiggles).to_have_count(1)

    from_pipx = first_run.folder / "home" / ".local" / "bin" / "lexling"
    from_pipx.parent.mkdir(parents=True, exist_ok=True)
    from_pipx.symlink_to(f"{real.SCRIPTS}/lexling")
    window.command("Lexling: Restart Server")
    (log,) = first_run.folder.glob("data/logs/**/Lexling.log")
    vscode.until(lambda: f"Starting {from_pipx}" in log.read_text("utf-8"), "a second start")
    window.command("Lexling: Show Log")
    window.expect(window.page.locator(".output-view .view-line", has_text="[info]").first).to_be_visible()
    window.command("View: Hide Panel")
    window.lines.click()
    window.page.keyboard.insert_text(" It is definately late.")
    window.expect(window.squiggles).to_have_count(2)


def test_trust_lets_the_workspace_name_the_server_and_opens_the_commit_box(first_run, window):
    assert not first_run.ran_untrusted
    window.command("Workspaces: Manage Workspace Trust")
    window.page.get_by_role("button", name=re.compile(r"^Trust\b")).first.click()
    vscode.until(first_run.witness.exists, "the workspace's own server")
    dialog = window.page.locator(".monaco-modal-editor-block")
    if dialog.count():  # in some versions it is a tab
        dialog.locator(".codicon-close:visible").first.click()

    box = window.page.locator(".scm-editor .monaco-editor")
    window.retry(lambda: window.press("Control+Shift+g"), box)
    box.click()
    window.page.keyboard.insert_text("Let the client recieve large files")
    window.expect(box.locator(".squiggly-warning")).to_have_count(1)
