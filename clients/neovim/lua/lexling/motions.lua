--- `w`, `b`, `e` and `iw` over Chinese and Japanese words. On other lines the keys are Vim's own.
local words = require('lexling.words')

local M = {}

local function cursor()
  return unpack(vim.api.nvim_win_get_cursor(0))
end

local function go(row, column)
  vim.api.nvim_win_set_cursor(0, { row, column })
end

local function normal(keys)
  vim.cmd.normal({ keys, bang = true, mods = { emsg_silent = true } })
end

--- The nearest column of a line, beyond this one, at which a key stops.
local function stop_beyond(key, row, column)
  local pieces = vim.iter(words.pieces(row))
  local edge = key == 'e' and 'last' or 'first'
  local found = (key == 'b' and pieces:rev() or pieces):find(function(piece)
    return not piece.blank and (key == 'b' and piece[edge] < column or key ~= 'b' and piece[edge] > column)
  end)
  return found and found[edge]
end

local function step(key)
  local row, column = cursor()
  local stop = stop_beyond(key, row, column)
  if stop then
    return go(row, stop)
  end
  go(row, key == 'b' and 0 or #vim.fn.getline(row))
  normal(key)
  local reached = cursor()
  if reached ~= row then
    go(reached, stop_beyond(key, reached, key == 'b' and math.huge or -1) or 0)
  end
end

--- Selects from a place to the cursor, both included.
local function select_from(row, column)
  local end_row, end_column = cursor()
  if vim.fn.mode():match('^[vV\22]') then
    normal('\27')
  end
  go(row, column)
  normal('v')
  go(end_row, end_column)
  if vim.o.selection == 'exclusive' then
    normal('l')
  end
end

local function piece_at_cursor()
  local row, column = cursor()
  local pieces = words.pieces(row)
  for index, piece in ipairs(pieces) do
    if column <= piece.last then
      return piece, index, pieces
    end
  end
end

--- Leaves the cursor on the last character that an operator with `w` covers, which is never on the next line.
local function cover_words(count)
  local piece = piece_at_cursor()
  if vim.v.operator == 'c' and piece and not piece.blank then -- as in Vim, `cw` spares the blanks after the word
    go(cursor(), piece.last)
    for _ = 2, count do
      step('e')
    end
    return
  end
  for _ = 2, count do
    step('w')
  end
  local row, column = cursor()
  local line = vim.fn.getline(row)
  local stop = stop_beyond('w', row, column) or #line
  go(row, stop > 0 and stop - 1 + vim.str_utf_start(line, stop) or 0)
end

function M.move(key)
  local count, operating = vim.v.count1, vim.startswith(vim.fn.mode(true), 'no')
  local row, column = cursor()
  if operating and key == 'w' then
    cover_words(count)
  else
    for _ = 1, count do
      step(key)
    end
  end
  if operating and key ~= 'b' then
    select_from(row, column)
  end
end

function M.select_word()
  local count, row = vim.v.count1, cursor()
  local piece, index, pieces = piece_at_cursor()
  if piece then
    go(row, pieces[math.min(index + count - 1, #pieces)].last)
    select_from(row, piece.first)
  end
end

--- Whether a key starts on a line with Chinese or Japanese, or may well land on one.
local function is_ours(key)
  local row = cursor()
  if key == 'iw' then -- Vim's own extends a selection
    return words.is_cjk_line(row) and vim.deep_equal(vim.fn.getpos('v'), vim.fn.getpos('.'))
  end
  local neighbour = key == 'b' and vim.fn.prevnonblank(row - 1) or vim.fn.nextnonblank(row + 1)
  return words.is_cjk_line(row) or key ~= 'w' and words.is_cjk_line(neighbour)
end

function M.attach(bufnr)
  local function map(modes, key, call)
    vim.keymap.set(modes, key, function()
      return is_ours(key) and ("<Cmd>lua require('lexling.motions').%s<CR>"):format(call) or key
    end, { buffer = bufnr, expr = true, desc = key .. ' over Chinese and Japanese words' })
  end
  for _, key in ipairs({ 'w', 'b', 'e' }) do
    map({ 'n', 'x', 'o' }, key, ("move('%s')"):format(key))
  end
  map({ 'x', 'o' }, 'iw', 'select_word()')
end

return M
