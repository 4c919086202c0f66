load("@rules_cc//cc:defs.bzl", "cc_library")

# What `bench` times.
cc_library(
    name = "bench",
    srcs = ["benchmark.cc"],
    hdrs = ["benchmark.h"],
    visibility = [
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//base",
        "//base:parallel",
        "//mcts:search",
        "//nn:network",
        "//nn/model",
        "//selfplay",
        "//training/learner",
    ],
)
