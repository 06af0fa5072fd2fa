import json
import re
import subprocess
from pathlib import Path

import pytest

import real_editors as real


@pytest.fixture(params=["nvim", "nvim-0.11"])
def neovim(request, tmp_path):
    """Runs Lua on a page. The oldest supported Neovim has another way with lenses, so it is tested too."""
    nvim, workspace = real.program(request.param), real.make_workspace(tmp_path / "workspace")
    version = re.search(r"v(\d+)\.(\d+)", subprocess.check_output([nvim, "--version"], text=True))
    if tuple(map(int, version.groups())) < (0, 11):
        real.missing("Neovim 0.11 or later")

    def run(text, lua):
        (workspace / "page.md").write_text(text, "utf-8")
        script = Path(__file__).with_name("neovim.lua")
        command = [nvim, "--clean", "--headless", "-n", "-l", script, real.CLIENTS / "neovim", lua]
        return json.loads(real.run_script(command, workspace))

    run.workspace = workspace
    return run


def test_a_slip_after_an_emoji_is_marked_and_fixed(neovim):
    lua = """
        local marked = first_diagnostic()
        choose('"receive"')
        vim.lsp.buf.code_action()
        no_diagnostics()
        return { marked, text() }"""
    assert neovim(real.SLIP, lua) == ["recieve", real.FIXED]


def test_adding_a_word(neovim):
    lua = """
        local marked = first_diagnostic()
        choose('project dictionary')
        vim.lsp.buf.code_action()
        no_diagnostics()
        return marked"""
    assert neovim(real.TERM, lua) == "Zorblatt"
    assert (neovim.workspace / ".lexling-words.txt").read_text("utf-8").split() == ["Zorblatt"]


def test_completion(neovim):
    lua = """
        local words
        vim.fn.complete = function(_, items) words = vim.tbl_map(function(item) return item.word end, items) end
        vim.api.nvim_get_mode = function() return { mode = 'i' } end  -- a script cannot wait in Insert mode
        vim.o.virtualedit = 'onemore'
        keys('$l')
        vim.fn.eval(vim.bo.omnifunc .. '(1, "")')
        return wait('the list', function() return words end)"""
    assert "much" in neovim("Thank you very mu", lua)


def test_hover(neovim):
    lua = """
        vim.fn.search('booked')
        keys('K')
        local window = wait('the hover', function() return vim.b.lsp_floating_preview end)
        return vim.fn.getbufline(vim.fn.winbufnr(window), 1, '$')"""
    assert "verb" in " ".join(neovim(real.REVIEW, lua))


def test_a_lens_follows_an_edit_and_leads_to_a_passage(neovim):
    lua = """
        local function titles()
          local lenses = vim.lsp.codelens.get(vim.fn.has('nvim-0.12') == 1 and { bufnr = 0 } or 0)
          return vim.inspect(lenses)
        end
        wait('a lens', function() return titles():find('Tone: positive') end)
        choose('Tone', 'positive')
        vim.lsp.codelens.run()
        wait('the jump', function() return vim.fn.line('.') > 1 end)
        local reached = vim.fn.line('.')
        keys('ccThe food was terrible, and the rude staff were awful. We hated it.<Esc>')
        wait('the new lens', function() return titles():find('Tone: negative') end)
        return reached"""
    assert neovim(real.REVIEW, lua) == 5


def test_colours_follow_an_edit(neovim):
    lua = """
        local function is_coloured(word, class)
          local token = (vim.lsp.semantic_tokens.get_at_pos(0, 0, text():find(word) - 1) or {})[1]
          return token and token.modifiers[class] and text():sub(token.start_col + 1, token.end_col) == word
        end
        wait('the verb', function() return is_coloured('booked', 'verb') end)
        vim.api.nvim_buf_set_text(0, 0, 8, 0, 8, { 'quickly ' })
        wait('the adverb', function() return is_coloured('quickly', 'adverb') end)
        return is_coloured('room', 'noun')"""
    (neovim.workspace / "lexling.toml").write_text("semantic-tokens = true\n")
    assert neovim("😀 We booked a room.", lua)


MOTIONS = {
    "wi|": "😀 |東京大学で勉強します。",
    "wwi|": "😀 東京|大学で勉強します。",
    "4wi|": "😀 東京大学で|勉強します。",
    "wea|": "😀 東京|大学で勉強します。",
    "fでbi|": "😀 東京|大学で勉強します。",
    "wdw": "😀 大学で勉強します。",
    "wdw.": "😀 で勉強します。",
    "wd2w": "😀 で勉強します。",
    "wde": "😀 大学で勉強します。",
    "fでdb": "😀 東京で勉強します。",
    "wcw京都": "😀 京都大学で勉強します。",
    "f学diw": "😀 東京で勉強します。",
    "f学viwd": "😀 東京で勉強します。",
    "wveed": "😀 で勉強します。",
    "$dw": "😀 東京大学で勉強します",
}


def test_word_motion_in_japanese(neovim):
    lua = f"""
        local original, results = text(), {{}}
        for _, typed in ipairs(vim.json.decode([[{json.dumps(list(MOTIONS))} ]])) do
          vim.fn.setline(1, original)
          keys('0' .. typed .. '<Esc>')
          results[typed] = text()
        end
        return results"""
    assert neovim(real.JAPANESE, lua) == MOTIONS


def test_motions_agree_with_vim_where_words_are_not_in_doubt(neovim):
    lua = """
        local lines, differences = vim.fn.getline(1, '$'), {}
        local function outcome(row, column, typed, mode)
          vim.api.nvim_buf_set_lines(0, 0, -1, true, lines)
          vim.fn.setcursorcharpos(row, column)
          vim.api.nvim_feedkeys(vim.keycode(typed .. '<Esc>'), mode, false)
          return text() .. vim.inspect(vim.api.nvim_win_get_cursor(0))
        end
        for row = 2, 4 do
          for column = 1, math.max(vim.fn.strchars(lines[row]), 1) do
            for _, typed in ipairs({ 'w', 'b', 'e', '3w', '2b', '2e', 'dw', 'de', 'db', 'cwX', 'yw', 'diw', 'vwd' }) do
              if outcome(row, column, typed, 'mtx') ~= outcome(row, column, typed, 'ntx') then
                table.insert(differences, ('%s at %d:%d'):format(typed, row, column))
              end
            end
          end
        end
        return table.concat(differences, ', ')"""
    assert neovim("one two\n  it's 猫, é (a_b)  \n\n東京 x\nlast words go here\n", lua) == ""


def test_translation(neovim):
    lua = """
        local original = text()
        choose('Translate sentence')
        vim.lsp.buf.code_action()
        return wait('the edit', function() return text() ~= original and text() end)"""
    assert re.fullmatch(r"I .* car\.", neovim(real.PORTUGUESE, lua))


def test_readings(neovim):
    lua = """
        vim.cmd.LexlingReadings()
        return wait('a hint', function() return vim.lsp.inlay_hint.get({ bufnr = 0 })[1] end).inlay_hint.label"""
    assert "とうきょう" in neovim(real.JAPANESE, lua)
