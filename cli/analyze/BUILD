load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The commands that judge positions and games.
cc_library(
    name = "analyze",
    srcs = unity(
        name = "analyze",
        srcs = [
            "analysis_text.cc",
            "analyze.cc",
            "checking.cc",
            "prove.cc",
            "puzzles.cc",
            "report.cc",
            "solve.cc",
            "verify.cc",
        ],
    ),
    hdrs = [
        "analysis_text.h",
        "checking.h",
    ],
    visibility = [
        "//cli:__pkg__",
        "//cli/book:__pkg__",
    ],
    deps = [
        "//analysis/book",
        "//analysis/book:page",
        "//analysis/json",
        "//analysis/json:search",
        "//analysis/review",
        "//analysis/wording",
        "//base",
        "//base:parallel",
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
