load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Monte Carlo graph search, the engine that plays by it, and the Gumbel root.
cc_library(
    name = "search",
    srcs = unity(
        name = "search",
        srcs = [
            "analysis.cc",
            "engine.cc",
            "evaluation_cache.cc",
            "expansion.cc",
            "gumbel.cc",
            "relaxed.h",
            "search.cc",
            "search_config.cc",
            "tree.cc",
        ],
    ),
    hdrs = [
        "analysis.h",
        "engine.h",
        "evaluation_cache.h",
        "expansion.h",
        "gumbel.h",
        "proof.h",
        "search.h",
        "search_config.h",
        "tree.h",
    ],
    visibility = [
        "//analysis:__subpackages__",
        "//arena:__subpackages__",
        "//python:__pkg__",
        "//selfplay:__subpackages__",
        "//solver/prover:__pkg__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
        "//training:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        "//base",
        "//base:parallel",
        "//core:rules",
        "//nn:evaluator",
        "//solver/tactics",
    ],
)

# For other programs: the search, with the solver.
cc_library(
    name = "mcts",
    hdrs = ["solver.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":search",
        "//core",
        "//solver/threats",
    ],
)
