load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Matches, their records and their statistics.
cc_library(
    name = "match",
    srcs = unity(
        name = "match",
        srcs = [
            "entrant.cc",
            "match.cc",
            "match_json.cc",
            "match_record.cc",
            "referee.cc",
            "statistics.cc",
        ],
    ),
    hdrs = [
        "entrant.h",
        "match.h",
        "match_json.h",
        "match_record.h",
        "referee.h",
        "statistics.h",
    ],
    visibility = [
        "//arena/rating:__pkg__",
        "//cli:__subpackages__",
        "//python:__pkg__",
        "//tests:__subpackages__",
        "//training:__subpackages__",
    ],
    deps = [
        "//arena/gtp",
        "//arena/players",
        "//base",
        "//base:parallel",
        "//core:rules",
        "//nn/model",
        "//selfplay",
    ],
)
