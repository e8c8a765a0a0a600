version: "2"

run:
  timeout: 15m

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
  settings:
    misspell:
      ignore-rules: [insufficent] # as IBM spells one of its codes
  exclusions:
    # Generated code meets the same bar.
    generated: disable

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
