load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The proof-number search over threats.
cc_library(
    name = "threats",
    srcs = unity(
        name = "threats",
        srcs = [
            "proof_writer.cc",
            "solver.cc",
        ],
    ),
    hdrs = [
        "proof_writer.h",
        "solver.h",
    ],
    visibility = [
        "//analysis/json:__pkg__",
        "//cli:__subpackages__",
        "//mcts:__subpackages__",
        "//python:__pkg__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//base",
        "//base:parallel",
        "//nn:evaluator",
        "//solver/proof",
        "//solver/tactics",
    ],
)
