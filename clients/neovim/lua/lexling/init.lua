local M = {}

--- Sets up each buffer that the server attaches to.
function M.watch_buffers()
  vim.api.nvim_create_autocmd('LspAttach', {
    group = vim.api.nvim_create_augroup('lexling', {}),
    callback = function(event)
      local client = vim.lsp.get_client_by_id(event.data.client_id)
      if not client or client.name ~= 'lexling' then
        return
      end
      require('lexling.lenses').attach(event.buf)
      if vim.g.lexling_word_motion == true or vim.g.lexling_word_motion == 1 then
        require('lexling.motions').attach(event.buf)
      end
      vim.api.nvim_buf_create_user_command(event.buf, 'LexlingReadings', function()
        local shown = not vim.lsp.inlay_hint.is_enabled({ bufnr = event.buf })
        local arguments = { shown and 'readings' or 'off' }
        client:exec_cmd({ title = 'Readings', command = 'lexling.toggleInlayHints', arguments = arguments })
        vim.lsp.inlay_hint.enable(shown, { bufnr = event.buf })
      end, { desc = 'Toggle the readings of Chinese and Japanese words' })
    end,
  })
end

return M
