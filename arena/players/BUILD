load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# What a player is, its settings, `classic`, and the levels for people.
cc_library(
    name = "players",
    srcs = unity(
        name = "players",
        srcs = [
            "classic.cc",
            "levels.cc",
            "player_settings.cc",
        ],
    ),
    hdrs = [
        "classic.h",
        "levels.h",
        "player.h",
        "player_settings.h",
    ],
    visibility = [
        "//arena/gtp:__pkg__",
        "//arena/match:__pkg__",
        "//arena/rating:__pkg__",
        "//tests:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        "//base",
        "//core:rules",
        "//mcts:search",
        "//nn:network",
    ],
)
