load("@rules_cc//cc:defs.bzl", "cc_library")

# The keys of a training config.
cc_library(
    name = "config",
    srcs = ["train_config.cc"],
    hdrs = ["train_config.h"],
    visibility = [
        "//cli:__subpackages__",
        "//python:__pkg__",
        "//tests:__subpackages__",
        "//training/learner:__pkg__",
        "//training/loop:__pkg__",
        "//training/rating:__pkg__",
        "//training/run:__pkg__",
    ],
    deps = [
        "//base",
        "//base:yaml",
        "//nn:network",
        "//nn/model",
        "//selfplay",
        "//training/samples",
    ],
)
