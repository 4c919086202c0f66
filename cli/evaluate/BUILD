load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The commands match, openings, rate and score.
cc_library(
    name = "evaluate",
    srcs = unity(
        name = "evaluate",
        srcs = [
            "match.cc",
            "openings.cc",
            "rate.cc",
            "score.cc",
        ],
    ),
    visibility = ["//cli:__pkg__"],
    deps = [
        "//analysis/review",
        "//arena/match",
        "//base",
        "//cli/common",
        "//cli/inputs",
        "//core:rules",
        "//records",
        "//training/rating",
    ],
)
