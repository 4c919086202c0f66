load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The search behind `prove`.
cc_library(
    name = "prover",
    srcs = unity(
        name = "prover",
        srcs = [
            "cost_model.cc",
            "cost_search.cc",
            "delaying_four.cc",
            "job.cc",
            "outlook.cc",
            "planner.cc",
            "prover.cc",
            "replayer.cc",
        ],
    ),
    hdrs = [
        "cost_model.h",
        "cost_search.h",
        "delaying_four.h",
        "goal.h",
        "job.h",
        "outlook.h",
        "planner.h",
        "prover.h",
        "replayer.h",
    ],
    visibility = [
        "//cli:__subpackages__",
        "//selfplay/broker:__pkg__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//base",
        "//base:parallel",
        "//core:rules",
        "//mcts:search",
        "//nn:evaluator",
        "//solver/proof",
        "//solver/store",
        "//solver/tactics",
    ],
)
