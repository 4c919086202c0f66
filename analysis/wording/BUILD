load("@rules_cc//cc:defs.bzl", "cc_library")

# Values, proofs and judgements in words.
cc_library(
    name = "wording",
    srcs = ["wording.cc"],
    hdrs = ["wording.h"],
    visibility = [
        "//analysis/book:__pkg__",
        "//analysis/json:__pkg__",
        "//analysis/review:__pkg__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        "//base",
        "//core:rules",
        "//mcts:search",
        "//records",
    ],
)
