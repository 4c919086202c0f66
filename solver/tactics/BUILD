load("@rules_cc//cc:defs.bzl", "cc_library")

# Wins in one, forced replies and VCF.
cc_library(
    name = "tactics",
    srcs = [
        "tactics.cc",
        "vcf.cc",
    ],
    hdrs = [
        "tactics.h",
        "vcf.h",
    ],
    visibility = [
        "//mcts:__subpackages__",
        "//solver:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = ["//core:rules"],
)
