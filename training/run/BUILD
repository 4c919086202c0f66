load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# A run's folder: checkpoints, models and metrics.
cc_library(
    name = "run",
    srcs = unity(
        name = "run",
        srcs = [
            "borrowed_games.cc",
            "checkpoint.cc",
            "metrics.cc",
            "run_folder.cc",
            "run_records.cc",
            "run_start.cc",
            "tensorboard.cc",
        ],
    ),
    hdrs = [
        "borrowed_games.h",
        "checkpoint.h",
        "metrics.h",
        "run_folder.h",
        "run_records.h",
        "run_start.h",
        "tensorboard.h",
    ],
    visibility = [
        "//cli:__subpackages__",
        "//python:__pkg__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
        "//training/datasets:__pkg__",
        "//training/loop:__pkg__",
        "//training/rating:__pkg__",
        "//web:__subpackages__",
    ],
    deps = [
        "//arena/match",
        "//base",
        "//base:yaml",
        "//nn/model",
        "//records",
        "//selfplay",
        "//training/config",
        "//training/samples",
        "@prefix//:crc32c",
    ],
)
