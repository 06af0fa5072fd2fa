--- Keeps the lenses fresh, and lists the passages behind the one that is run.
local M = { commands = {}, handlers = {} }

local refreshes_itself = vim.fn.has('nvim-0.12') == 1

function M.attach(bufnr)
  if refreshes_itself then
    return vim.lsp.codelens.enable(true, { bufnr = bufnr })
  end
  local function refresh()
    vim.lsp.codelens.refresh({ bufnr = bufnr })
  end
  local group = vim.api.nvim_create_augroup('lexling.lenses.' .. bufnr, {})
  vim.api.nvim_create_autocmd({ 'TextChanged', 'InsertLeave' }, { group = group, buffer = bufnr, callback = refresh })
  refresh()
end

--- The server answers an edit with the old titles, and asks for a refresh once it has the new ones.
M.handlers['workspace/codeLens/refresh'] = function(err, result, context)
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  for bufnr in pairs(client.attached_buffers) do
    if refreshes_itself then
      -- 0.12.2 takes the spent timer of the last edit for a pending one, and ignores the request. No public call helps.
      pcall(function()
        require('vim.lsp._capability').all.codelens.active[bufnr]:reset_timer()
      end)
    else
      local params = { textDocument = vim.lsp.util.make_text_document_params(bufnr) }
      client:request('textDocument/codeLens', params, vim.lsp.codelens.on_codelens, bufnr)
    end
  end
  return refreshes_itself and vim.lsp.handlers[context.method](err, result, context) or vim.NIL
end

local function caption(item)
  local file = vim.fs.basename(vim.uri_to_fname(item.uri))
  return ('%s:%d  %s: %s'):format(file, item.range.start.line + 1, item.label, item.detail)
end

local function show_passages(command, context)
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  local arguments = { command.arguments[1], command.arguments[2] or vim.NIL, { quiet = true } }
  local params = { command = command.command, arguments = arguments }
  client:request('workspace/executeCommand', params, function(err, details)
    if err then
      return vim.notify(err.message, vim.log.levels.ERROR)
    elseif #details.items == 0 then
      return vim.notify(details.title)
    end
    vim.ui.select(details.items, { prompt = details.title, format_item = caption }, function(item)
      if item then
        vim.lsp.util.show_document(item, client.offset_encoding, { focus = true })
      end
    end)
  end, context.bufnr)
end

for _, name in ipairs({ 'Tone', 'Topic', 'Length', 'Related' }) do
  M.commands['lexling.show' .. name] = show_passages
end

return M
