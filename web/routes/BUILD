load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# What the pages may ask, as JSON in and JSON out. This part needs no files, SQLite or HTTP.
cc_library(
    name = "engine",
    srcs = unity(
        name = "engine",
        srcs = [
            "coach_routes.cc",
            "game_routes.cc",
            "record_routes.cc",
            "requests.cc",
            "routes.cc",
            "search_routes.cc",
        ],
    ),
    hdrs = [
        "engine_site.h",
        "requests.h",
        "routes.h",
    ],
    visibility = [
        "//tests:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        "//analysis/json",
        "//analysis/review",
        "//analysis/wording",
        "//arena/players",
        "//base",
        "//core:rules",
        "//mcts:search",
        "//nn:evaluator",
        "//records",
    ],
)

# The rest: books and runs.
cc_library(
    name = "routes",
    srcs = unity(
        name = "routes",
        srcs = [
            "book_routes.cc",
            "run_curves.cc",
            "run_routes.cc",
            "site.cc",
        ],
    ),
    hdrs = [
        "run_curves.h",
        "site.h",
    ],
    visibility = [
        "//tests:__subpackages__",
        "//web/server:__pkg__",
    ],
    deps = [
        ":engine",
        "//analysis/book",
        "//analysis/book:page",
        "//analysis/json",
        "//analysis/json:games",
        "//arena/rating",
        "//base",
        "//core:rules",
        "//nn:network",
        "//nn/model",
        "//selfplay",
        "//training/rating",
        "//training/run",
    ],
)
