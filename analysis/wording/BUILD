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
        ":calibration",
        "//base",
        "//core:rules",
        "//mcts:search",
        "//records",
    ],
)

# From a value to the win rate that is shown for it.
cc_library(
    name = "calibration",
    srcs = ["calibration.cc"],
    hdrs = ["calibration.h"],
    visibility = [
        "//analysis:__subpackages__",
        "//arena/gtp:__pkg__",
        "//tests:__subpackages__",
    ],
)
