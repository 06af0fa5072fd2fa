"""Real VS Code (code-server in Chromium) with the packaged extension, driven as a user would drive it."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

import real_editors as real

EXTENSION = real.CLIENTS / "vscode"
PATIENCE, ONE_TRY = real.PATIENCE_SECONDS * 1000, 20_000  # milliseconds
QUIET = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "security.workspace.trust.banner": "never",
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


def package(python):
    """Build the .vsix from the checkout, by the documented commands."""
    npm = real.program("npm")
    if not (EXTENSION / "node_modules").exists():
        subprocess.run([npm, "ci"], cwd=EXTENSION, check=True)
    subprocess.run([npm, "run", "package"], cwd=EXTENSION, check=True, env=os.environ | {"PYTHON": python})
    return EXTENSION / f"lexling-{json.loads((EXTENSION / 'package.json').read_bytes())['version']}.vsix"


def until(condition, what):
    deadline = time.monotonic() + real.PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.1)
    return result


def new_user(folder):
    """The environment of someone with neither Lexling nor Python on PATH, but with this machine's pip settings."""
    home, commands = folder / "home", folder / "bin"
    env = real.environment(home, PATH=str(commands), SHELL="/bin/sh", EXTENSIONS_GALLERY="{}")
    for name in ("PIPX_BIN_DIR", "UV_TOOL_BIN_DIR"):
        env.pop(name, None)
    commands.mkdir()
    for name in ("git", "sh", "uname"):
        (commands / name).symlink_to(real.program(name))
    (home / ".profile").write_text(f"PATH='{commands}'\n")  # VS Code takes PATH from a login shell
    own_config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    for own, copy in {own_config / "pip": home / ".config" / "pip", Path.home() / ".pip": home / ".pip"}.items():
        if own.is_dir():
            shutil.copytree(own, copy)
    return env


@contextmanager
def code_server(folder, vsix, env, settings):
    """Serves VS Code on a free port of the loopback interface, and gives its host and port."""
    data, log = folder / "data", folder / "code-server.log"
    command = [real.program("code-server"), "--config", folder / "config.yaml", "--user-data-dir", data]
    command += ["--extensions-dir", folder / "extensions", "--disable-telemetry", "--disable-update-check"]
    for scope in ("User", "Machine"):
        (data / scope).mkdir(parents=True, exist_ok=True)
        (data / scope / "settings.json").write_text(json.dumps(QUIET | (settings if scope == "User" else {})))
    subprocess.run(
        [*command, "--install-extension", vsix, "--force"], env=env | {"PATH": os.environ["PATH"]}, check=True
    )
    with log.open("w") as output:
        command += ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-proxy"]
        process = subprocess.Popen(command, env=env, stdout=output, stderr=output, start_new_session=True)
    try:
        yield until(lambda: re.search(r"HTTP server listening on http://([\d.:]+)", log.read_text()), log)[1]
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def open_window(address, workspace, **page_options):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=[only_loopback], timeout=PATIENCE)
        page = browser.new_page(**page_options)
        page.set_default_timeout(PATIENCE)
        page.goto(f"http://{address}/?{urlencode({'folder': workspace})}")
        try:
            page.locator(".explorer-folders-view .monaco-list-row").first.wait_for()
            yield Window(page, workspace, expect)
        finally:
            page.screenshot(path=workspace.parent / "last.png")
            browser.close()


def chromium():
    return real.program("chromium", "chromium-browser", "google-chrome")


class Window:
    def __init__(self, page, workspace, expect):
        self.page, self.workspace, self.expect = page, workspace, expect
        self.editor = page.locator(".editor-group-container.active .editor-instance > .monaco-editor")
        self.lines = self.editor.locator(".view-lines").first
        self.squiggles = self.editor.locator(".squiggly-warning, .squiggly-info")
        self.picker = page.locator(".quick-input-widget")
        self.notifications = page.locator(".notifications-toasts")
        self.status = page.locator(".statusbar-item[id='lexling.lexling.status']")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def insist(self, steps):
        """Repeat steps until none times out: VS Code closes a menu or a hover whenever anything under it changes."""
        from playwright.sync_api import TimeoutError

        deadline = time.monotonic() + real.PATIENCE_SECONDS
        while True:
            try:
                return steps()
            except TimeoutError:
                if time.monotonic() > deadline:
                    raise
                self.press("Escape")

    def retry(self, act, outcome):
        self.insist(lambda: (act(), outcome.wait_for(timeout=ONE_TRY)))

    def pick(self, open_list, text):
        row = self.picker.locator(".monaco-list-row").filter(has_text=text).first
        self.insist(lambda: (open_list(), row.click(timeout=ONE_TRY)))

    def quick_open(self, typed, text):
        box = self.picker.locator("input[type=text]")
        self.pick(lambda: (self.press("F1"), box.fill(typed, timeout=ONE_TRY)), text)

    def command(self, title):
        self.quick_open(f">{title}", title)

    def open(self, name, text):
        (self.workspace / name).write_text(text, "utf-8")
        self.quick_open(str(self.workspace / name), name)
        self.page.locator(f".monaco-editor.focused[data-uri$='/{name}'] .view-line").first.wait_for()

    def go_to(self, line, column):
        self.quick_open(f":{line}:{column}", f"line {line}")
        self.expect_cursor(f"Ln {line}, Col")

    def expect_cursor(self, text):
        self.expect(self.page.locator("[id='status.editor.selection']")).to_contain_text(text)

    def hover(self, text):
        shown = self.page.locator(".monaco-hover:visible").filter(has_text=text).first
        return self.insist(lambda: self.press("Control+k", "Control+i") or shown.inner_text(timeout=ONE_TRY))

    def code_action(self, title):
        action = self.page.locator(".action-widget .monaco-list-row").filter(has_text=title).first
        focused = self.page.locator(".action-widget .monaco-list-row.focused").first

        def steps():
            self.command("Quick Fix...")  # its key would also accept a menu that comes late
            action.wait_for(timeout=ONE_TRY)
            until(lambda: title in focused.inner_text(timeout=ONE_TRY) or self.press("ArrowDown"), title)
            self.press("Enter")

        self.insist(steps)

    def click_button(self, title):
        """In the list of notifications, which unlike a toast does not fade."""
        centre = self.page.locator(".notifications-center")
        button = centre.get_by_role("button", name=title, exact=True)

        def steps():
            self.command("Notifications: Show Notifications")
            button.wait_for(timeout=ONE_TRY)
            message = centre.inner_text()
            button.click(timeout=ONE_TRY)
            return message

        return self.insist(steps)

    def reset(self):
        self.press("Escape", "Escape")
        self.command("Notifications: Clear All Notifications")
