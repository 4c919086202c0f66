load("@rules_cc//cc:defs.bzl", "cc_library")

# Analyses, reviews and book pages as the JSON that commands and pages share.
cc_library(
    name = "json",
    srcs = ["json_forms.cc"],
    hdrs = ["json_forms.h"],
    visibility = [
        "//cli:__subpackages__",
        "//tests:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        ":search",
        "//analysis/book:page",
        "//analysis/review",
        "//analysis/wording",
        "//base",
        "//core:rules",
    ],
)

# The part that needs no book, and so no SQLite.
cc_library(
    name = "search",
    srcs = ["search_json.cc"],
    hdrs = ["search_json.h"],
    visibility = [
        "//cli:__subpackages__",
        "//python:__pkg__",
    ],
    deps = [
        "//analysis/wording:calibration",
        "//base",
        "//core:rules",
        "//mcts:search",
        "//solver/threats",
    ],
)

# The games that a book holds.
cc_library(
    name = "games",
    srcs = ["games_json.cc"],
    hdrs = ["games_json.h"],
    visibility = [
        "//cli:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        ":json",
        "//analysis/book",
        "//base",
        "//core:rules",
    ],
)
