load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Samples in and out of files, for `export` and `fit`.
cc_library(
    name = "datasets",
    srcs = unity(
        name = "datasets",
        srcs = [
            "fit_data.cc",
            "sample_export.cc",
            "sample_table.cc",
        ],
    ),
    hdrs = [
        "fit_data.h",
        "sample_export.h",
        "sample_table.h",
    ],
    visibility = [
        "//cli:__subpackages__",
        "//python:__pkg__",
        "//tests:__subpackages__",
        "//training/learner:__pkg__",
    ],
    deps = [
        "//base",
        "//core:rules",
        "//records",
        "//selfplay",
        "//training/run",
        "//training/samples",
    ],
)
