-- Sets Neovim up as the docs say, opens page.md, and prints what the Lua in arg[2] returns, as JSON.
vim.opt.runtimepath:append(arg[1])
vim.lsp.enable('lexling')
vim.g.lexling_word_motion = true

function _G.wait(what, condition)
  local result
  assert(vim.wait(180000, function()
    result = condition()
    return result ~= nil and result ~= false
  end, 20), 'timed out waiting for ' .. what)
  return result
end

function _G.keys(typed)
  vim.api.nvim_feedkeys(vim.keycode(typed), 'mtx', false)
end

function _G.text()
  return table.concat(vim.fn.getline(1, '$'), '\n')
end

function _G.first_diagnostic()
  local found = wait('a diagnostic', function() return vim.diagnostic.get(0)[1] end)
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  return vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
end

function _G.no_diagnostics()
  wait('no diagnostics', function() return #vim.diagnostic.get(0) == 0 end)
end

--- Answers each menu in turn with the first item that holds the next of these texts.
function _G.choose(...)
  local wanted = { ... }
  vim.ui.select = function(items, options, on_choice)
    local part, captions = table.remove(wanted, 1), vim.tbl_map(options.format_item, items)
    for index, caption in ipairs(captions) do
      if caption:find(part, 1, true) then
        return on_choice(items[index], index)
      end
    end
    io.stderr:write(part, ' is not in ', vim.inspect(captions))
    os.exit(1)
  end
end

vim.cmd('filetype on')
vim.cmd.edit('page.md')
require('lexling.words').patience_milliseconds = 180000
wait('the server', function() return vim.fn.maparg('w', 'n') ~= '' end)
io.stdout:write(vim.json.encode(assert(loadstring(arg[2]))()))
