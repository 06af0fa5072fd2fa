--- Cuts a line of the current buffer into words: Chinese and Japanese as the server says, the rest as Vim does.
local M = { patience_milliseconds = 2000 }

local CJK = vim.regex([=[[\u3005-\u3007\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]]=])
local BLANK = 0

---@class lexling.Piece Byte columns, from 0
---@field first integer where its first character starts
---@field last integer where its last character starts
---@field blank boolean

local function client_here()
  return vim.lsp.get_clients({ bufnr = 0, name = 'lexling' })[1]
end

function M.is_cjk_line(row)
  return CJK:match_str(vim.fn.getline(row)) ~= nil and client_here() ~= nil
end

--- The end of each Chinese or Japanese word, by its start. Empty if the server does not answer in time.
local function cjk_words(row, line)
  local client, words = client_here(), {}
  local params = { textDocument = vim.lsp.util.make_text_document_params(0), startLine = row - 1, endLine = row }
  local bufnr = vim.api.nvim_get_current_buf() -- given 0, Neovim 0.11 does not send the latest edits first
  local reply = client:request_sync('lexling/wordBoundaries', params, M.patience_milliseconds, bufnr)
  for _, word in ipairs(vim.tbl_get(reply or {}, 'result', 'lines', 1, 'words') or {}) do
    local start = vim.str_byteindex(line, client.offset_encoding, word[1], false)
    local stop = vim.str_byteindex(line, client.offset_encoding, word[2], false)
    words[start] = CJK:match_str(line:sub(start + 1, stop)) and stop or nil
  end
  return words
end

--- The words of a line and the blanks between them.
---@return lexling.Piece[]
function M.pieces(row)
  local line = vim.fn.getline(row)
  local words = M.is_cjk_line(row) and cjk_words(row, line) or {}
  local pieces, column, word_end, last_class = {}, 0, 0, nil
  for _, character in ipairs(vim.fn.split(line, [[\zs]])) do
    word_end = words[column] or word_end
    local class = column < word_end and -word_end or vim.fn.charclass(character)
    if class ~= last_class then
      table.insert(pieces, { first = column, blank = class == BLANK })
    end
    pieces[#pieces].last, last_class = column, class
    column = column + #character
  end
  return pieces
end

return M
