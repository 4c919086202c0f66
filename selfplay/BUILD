load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Openings, and playing and storing self-play games.
cc_library(
    name = "selfplay",
    srcs = unity(
        name = "selfplay",
        srcs = [
            "game_frames.cc",
            "game_in_progress.cc",
            "game_store.cc",
            "openings.cc",
            "self_player.cc",
            "selfplay_config.cc",
            "stored_game.cc",
        ],
    ),
    hdrs = [
        "game_frames.h",
        "game_in_progress.h",
        "game_store.h",
        "openings.h",
        "self_player.h",
        "selfplay_config.h",
        "stored_game.h",
    ],
    visibility = [
        "//arena:__subpackages__",
        "//cli:__subpackages__",
        "//python:__pkg__",
        "//selfplay/broker:__pkg__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
        "//training:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        "//base",
        "//base:compression",
        "//core:rules",
        "//mcts:search",
        "//nn:evaluator",
        "//records",
    ],
)
