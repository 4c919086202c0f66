# The checkers that .ci/run uses. Users never need them.
channels: [conda-forge]
dependencies:
  - clang-tools=22.1
  - clang=22.1
  - buildifier=8.5
  - shellcheck=0.11
  - ruff=0.16
  - mypy=2.3
  # For the pages: package.json lists their checkers.
  - nodejs=24
  # For the types that mypy checks against.
  - numpy=2
  - safetensors=0.8
