load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The commands convert and judge.
cc_library(
    name = "games",
    srcs = unity(
        name = "games",
        srcs = [
            "convert.cc",
            "judge.cc",
        ],
    ),
    visibility = ["//cli:__pkg__"],
    deps = [
        "//base",
        "//cli/common",
        "//cli/inputs",
        "//core:rules",
    ],
)
