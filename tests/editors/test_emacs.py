import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import real_editors as real


@pytest.fixture
def batch():
    command = [real.program("emacs"), "-Q", "--batch"]
    if int(subprocess.check_output([*command, "--eval", "(princ emacs-major-version)"])) < 30:
        real.missing("Emacs 30 or later")
    return command


@pytest.fixture
def emacs(batch, tmp_path):
    """Evaluates Lisp forms on a page. Emacs has no Markdown mode of its own, but the server goes by the name."""
    workspace = real.make_workspace(tmp_path / "workspace")

    def run(text, forms):
        (workspace / "page.md").write_text(text, "utf-8")
        mode = ["--eval", """(push '("\\\\.md\\\\'" . text-mode) auto-mode-alist)"""]
        script = ["-L", real.CLIENTS / "emacs", "-l", Path(__file__).with_name("emacs.el")]
        return json.loads(real.run_script([*batch, *mode, *script, f"(progn {forms})", "page.md"], workspace))

    run.workspace = workspace
    return run


def test_the_package_compiles_without_warnings(batch, tmp_path):
    source = shutil.copy(real.CLIENTS / "emacs" / "lexling.el", tmp_path)
    strict = ["--eval", "(setq byte-compile-error-on-warn t)", "-f", "batch-byte-compile", source]
    real.run_script([*batch, *strict], real.make_workspace(tmp_path / "workspace"))
    assert (tmp_path / "lexling.elc").exists()


def test_a_slip_after_an_emoji_is_marked_and_fixed(emacs):
    forms = """
        (let ((marked (first-diagnostic)))
          (choose "receive")
          (call-interactively #'eglot-code-actions)
          (wait (not (diagnostics)))
          (vector marked (buffer-string)))"""
    assert emacs(real.SLIP, forms) == ["recieve", real.FIXED]


def test_adding_a_word(emacs):
    forms = """
        (prog1 (first-diagnostic)
          (choose "project dictionary")
          (call-interactively #'eglot-code-actions)
          (wait (not (diagnostics))))"""
    assert emacs(real.TERM, forms) == "Zorblatt"
    assert (emacs.workspace / ".lexling-words.txt").read_text("utf-8").split() == ["Zorblatt"]


def test_no_folder_is_watched_and_a_word_from_elsewhere_still_counts(emacs):
    forms = """
        (first-diagnostic)
        (write-region "Zorblatt" nil ".lexling-words.txt" nil 'quietly)
        (wait (not (diagnostics)))
        (hash-table-count file-notify-descriptors)"""
    assert emacs(real.TERM, forms) == 0


def test_completion(emacs):
    forms = """
        (goto-char (point-max))
        (setq completion-in-region-function
              (lambda (start end table predicate)
                (throw 'offered (vconcat (all-completions (buffer-substring start end) table predicate)))))
        (catch 'offered (completion-at-point))"""
    assert "much" in emacs("Thank you very mu", forms)


def test_the_stand_in_for_ghost_text(emacs):
    forms = "(goto-char (point-max)) (lexling-continue) (buffer-string)"
    assert emacs("For more inf", forms).startswith("For more information")


def test_hover(emacs):
    forms = """
        (search-forward "boo")
        (let (shown)
          (eglot-hover-eldoc-function (lambda (text &rest _) (setq shown text)))
          (wait shown))"""
    assert "verb" in emacs(real.REVIEW, forms)


def test_the_stand_in_for_the_tone_lens_leads_to_a_passage(emacs):
    forms = """
        (lexling-tone)
        (with-current-buffer "*xref*"
          (let ((listed (buffer-string)))
            (goto-char (point-min))
            (xref-next-line)
            (xref-goto-xref)
            (vector listed (buffer-name) (line-number-at-pos))))"""
    listed, buffer, line = emacs(real.REVIEW, forms)
    assert "wonderful" in listed
    assert (buffer, line) == ("page.md", 5)


def test_search(emacs):
    forms = """
        (wait (ignore-error user-error (lexling-search "bicycle") t))
        (with-current-buffer "*xref*" (buffer-string))"""
    assert re.search(r"ferries\.md\s+3:The ferry", emacs(real.REVIEW, forms))


def test_word_motion_in_japanese(emacs):
    motions = {
        "M-f": "😀 東京|大学で勉強します。 Then English",
        "M-3 M-f": "😀 東京大学で|勉強します。 Then English",
        "M-f M-f M-b": "😀 東京|大学で勉強します。 Then English",
        "M-d": "😀 |大学で勉強します。 Then English",
        "M-d M-d C-y": "😀 東京大学|で勉強します。 Then English",
        "M-f M-f M-DEL": "😀 東京|で勉強します。 Then English",
        "C-S-<right> C-S-<right> C-w": "😀 |で勉強します。 Then English",
        "C-e M-b M-b": "😀 東京大学で勉強します。 |Then English",
    }
    forms = f"""
        (transient-mark-mode)
        (let ((original (buffer-string)))
          (mapcar (lambda (typed)
                    (erase-buffer) (insert original) (goto-char 3)
                    (keys (concat typed " |"))
                    (cons typed (buffer-string)))
                  '({" ".join(map(json.dumps, motions))})))"""
    assert emacs(real.JAPANESE + " Then English", forms) == motions


def test_translation(emacs):
    forms = '(choose "sentence") (lexling-translate) (buffer-string)'
    assert re.fullmatch(r"I .* car\.", emacs(real.PORTUGUESE, forms))


def test_readings(emacs):
    forms = """
        (lexling-cycle-readings)
        (lexling-cycle-readings)
        (wait (seq-some (lambda (hint)
                          (let ((label (concat (overlay-get hint 'before-string) (overlay-get hint 'after-string))))
                            (and (string-search "う" label) (= (overlay-end hint) 5) label)))
                        (overlays-in (point-min) (point-max))))"""
    assert "とうきょう" in emacs(real.JAPANESE, forms)
