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
    rules:
      # The official rule.prefix is deprecated along with the SDK's field, and still served.
      - path: bucket_lifecycle_configuration_gen\.go$
        text: "SA1019: .*Prefix is deprecated"

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
