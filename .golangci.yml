version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - misspell
    - unconvert
    - usestdlibvars
  exclusions:
    presets:
      - std-error-handling
issues:
  max-same-issues: 0
