load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The commands that need LibTorch: train, fit, sweep and bench.
cc_library(
    name = "train",
    srcs = unity(
        name = "train",
        srcs = [
            "bench.cc",
            "fit.cc",
            "fitting.cc",
            "fitting.h",
            "sweep.cc",
            "train.cc",
        ],
    ),
    visibility = ["//cli:__pkg__"],
    deps = [
        "//base",
        "//cli/common",
        "//cli/inputs",
        "//cli/play",
        "//nn:network",
        "//nn/pattern",
        "//training/bench",
        "//training/learner",
        "//training/loop",
        "//training/rating",
        "//training/run",
    ],
)
