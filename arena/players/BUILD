load("@rules_cc//cc:defs.bzl", "cc_library")

# What a player is, its settings, and `classic`.
cc_library(
    name = "players",
    srcs = [
        "classic.cc",
        "player_settings.cc",
    ],
    hdrs = [
        "classic.h",
        "player.h",
        "player_settings.h",
    ],
    visibility = [
        "//arena/gtp:__pkg__",
        "//arena/match:__pkg__",
        "//arena/rating:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//base",
        "//core:rules",
        "//mcts:search",
        "//nn:network",
    ],
)
