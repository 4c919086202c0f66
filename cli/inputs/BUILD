load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# From words on a command line to models, players, games, books and configs.
cc_library(
    name = "inputs",
    srcs = unity(
        name = "inputs",
        srcs = [
            "book_input.cc",
            "config_input.cc",
            "games_input.cc",
            "players.cc",
            "proof_input.cc",
            "stopping.cc",
        ],
    ),
    hdrs = [
        "book_input.h",
        "config_input.h",
        "games_input.h",
        "players.h",
        "proof_input.h",
        "stopping.h",
    ],
    visibility = [
        "//cli/analyze:__pkg__",
        "//cli/book:__pkg__",
        "//cli/evaluate:__pkg__",
        "//cli/games:__pkg__",
        "//cli/play:__pkg__",
        "//cli/runs:__pkg__",
        "//cli/train:__pkg__",
    ],
    deps = [
        "//analysis/book",
        "//arena/match",
        "//base",
        "//base:yaml",
        "//books",
        "//cli/common",
        "//configs:shipped_configs",
        "//core:rules",
        "//models",
        "//nn/model",
        "//records",
        "//solver/guide",
        "//training/config",
        "//training/run",
    ],
)
