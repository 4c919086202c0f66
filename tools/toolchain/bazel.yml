# Bazel has a prefix of its own: it pins libraries that clash with LibTorch's.
channels: [conda-forge]
dependencies:
  - bazel=7.7.1
