local lenses = require('lexling.lenses')

---@type vim.lsp.Config
return {
  cmd = { 'lexling', 'serve' },
  filetypes = {
    'asciidoc',
    'gitcommit',
    'html',
    'jjdescription',
    'markdown',
    'markdown.mdx',
    'mdx',
    'org',
    'pandoc',
    'plaintex',
    'quarto',
    'rmd',
    'rst',
    'tex',
    'text',
    'typst',
  },
  root_markers = { 'lexling.toml', '.lexling-words.txt', '.git' },
  capabilities = { workspace = { codeLens = { refreshSupport = true } } },
  commands = lenses.commands,
  handlers = lenses.handlers,
  -- Not `on_attach`, which a user's own would replace.
  before_init = function()
    require('lexling').watch_buffers()
  end,
}
