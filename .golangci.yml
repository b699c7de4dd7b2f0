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
    rules:
      # These test what a user is told after a slip of the finger.
      - linters: [misspell]
        path: (filter|hints|dispatch|filterclock)_test\.go
issues:
  max-same-issues: 0
