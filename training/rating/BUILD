load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Ratings of a run's checkpoints, and their chart.
cc_library(
    name = "rating",
    srcs = unity(
        name = "rating",
        srcs = [
            "rating_chart.cc",
            "rating_curves.cc",
            "rating_survey.cc",
            "run_rater.cc",
            "sweep_plan.cc",
        ],
    ),
    hdrs = [
        "rating_chart.h",
        "rating_curves.h",
        "rating_survey.h",
        "run_rater.h",
        "sweep_plan.h",
    ],
    visibility = [
        "//cli:__subpackages__",
        "//python:__pkg__",
        "//tests:__subpackages__",
        "//training/loop:__pkg__",
        "//web:__subpackages__",
    ],
    deps = [
        "//arena/match",
        "//arena/rating",
        "//base",
        "//base:parallel",
        "//training/config",
        "//training/run",
    ],
)
