load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Wins in one, forced replies and VCF.
cc_library(
    name = "tactics",
    srcs = unity(
        name = "tactics",
        srcs = [
            "tactics.cc",
            "vcf.cc",
        ],
    ),
    hdrs = [
        "tactics.h",
        "vcf.h",
    ],
    visibility = [
        "//analysis/review:__pkg__",
        "//mcts:__subpackages__",
        "//solver:__subpackages__",
        "//solver/guide:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = ["//core:rules"],
)
