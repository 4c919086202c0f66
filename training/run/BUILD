load("@rules_cc//cc:defs.bzl", "cc_library")

# A run's folder: checkpoints, models and metrics.
cc_library(
    name = "run",
    srcs = [
        "borrowed_games.cc",
        "checkpoint.cc",
        "metrics.cc",
        "run_folder.cc",
        "run_start.cc",
    ],
    hdrs = [
        "borrowed_games.h",
        "checkpoint.h",
        "metrics.h",
        "run_folder.h",
        "run_start.h",
    ],
    visibility = [
        "//cli:__subpackages__",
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
        "//selfplay",
        "//training/config",
        "//training/samples",
    ],
)
