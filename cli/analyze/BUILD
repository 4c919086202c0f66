load("@rules_cc//cc:defs.bzl", "cc_library")

# The commands analyze, solve, prove and verify.
cc_library(
    name = "analyze",
    srcs = [
        "analysis_text.cc",
        "analyze.cc",
        "checking.cc",
        "checking.h",
        "prove.cc",
        "solve.cc",
        "verify.cc",
    ],
    hdrs = ["analysis_text.h"],
    visibility = [
        "//cli:__pkg__",
        "//cli/book:__pkg__",
    ],
    deps = [
        "//analysis/book",
        "//analysis/json",
        "//analysis/json:search",
        "//analysis/review",
        "//analysis/wording",
        "//base",
        "//cli/common",
        "//cli/inputs",
        "//core:rules",
        "//selfplay/broker",
        "//solver/proof",
        "//solver/proof:parallel",
        "//solver/store",
        "//solver/threats",
    ],
)
