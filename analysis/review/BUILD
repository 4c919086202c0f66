load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Reviews of games, and how well a network foresees them.
cc_library(
    name = "review",
    srcs = unity(
        name = "review",
        srcs = [
            "chosen_moves.cc",
            "known_results.cc",
            "player_report.cc",
            "puzzles.cc",
            "record_score.cc",
            "review.cc",
        ],
    ),
    hdrs = [
        "chosen_moves.h",
        "known_results.h",
        "player_report.h",
        "puzzles.h",
        "record_score.h",
        "review.h",
    ],
    visibility = [
        "//analysis/json:__pkg__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        "//analysis/wording",
        "//base",
        "//core:rules",
        "//mcts:search",
        "//nn:evaluator",
        "//records",
        "//solver/guide",
        "//solver/tactics",
    ],
)
