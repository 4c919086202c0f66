load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The loop of self-play, learning and publishing.
cc_library(
    name = "loop",
    srcs = unity(
        name = "loop",
        srcs = [
            "pace.cc",
            "replay_feed.cc",
            "trainer.cc",
        ],
    ),
    hdrs = [
        "game_archive.h",
        "pace.h",
        "publisher.h",
        "replay_feed.h",
        "trainer.h",
    ],
    visibility = [
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//base",
        "//base:parallel",
        "//nn:network",
        "//selfplay",
        "//selfplay/broker",
        "//training/config",
        "//training/learner",
        "//training/rating",
        "//training/run",
        "//training/samples",
    ],
)
