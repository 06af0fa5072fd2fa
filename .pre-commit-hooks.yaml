- id: lexling
  name: lexling
  description: Find misspellings, confused words and other slips in prose.
  entry: lexling check --only-included
  language: python
  types: [text]
  require_serial: true  # Lexling shares the files among the cores itself
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: lexling-commit-message
  name: lexling (commit message)
  description: Check the commit message.
  entry: lexling check --input-format commit
  language: python
  stages: [commit-msg]
  always_run: true
  minimum_pre_commit_version: "3.2.0"
