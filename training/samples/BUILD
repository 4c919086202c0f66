load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Targets, the replay window, and measuring a network against them.
cc_library(
    name = "samples",
    srcs = unity(
        name = "samples",
        srcs = [
            "calibration.cc",
            "losses.cc",
            "replay_window.cc",
            "samples.cc",
        ],
    ),
    hdrs = [
        "calibration.h",
        "losses.h",
        "replay_window.h",
        "samples.h",
    ],
    visibility = [
        "//tests:__subpackages__",
        "//training/config:__pkg__",
        "//training/datasets:__pkg__",
        "//training/learner:__pkg__",
        "//training/loop:__pkg__",
        "//training/run:__pkg__",
    ],
    deps = [
        "//base",
        "//core:rules",
        "//mcts:search",
        "//nn:evaluator",
        "//nn/pattern",
        "//selfplay",
    ],
)
