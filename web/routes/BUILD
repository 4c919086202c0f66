load("@rules_cc//cc:defs.bzl", "cc_library")

# What the pages may ask, as JSON in and JSON out.
cc_library(
    name = "routes",
    srcs = [
        "book_routes.cc",
        "game_routes.cc",
        "levels.cc",
        "record_routes.cc",
        "requests.cc",
        "run_curves.cc",
        "run_routes.cc",
        "search_routes.cc",
        "site.cc",
    ],
    hdrs = [
        "levels.h",
        "requests.h",
        "routes.h",
        "run_curves.h",
        "site.h",
    ],
    visibility = [
        "//tests:__subpackages__",
        "//web/server:__pkg__",
    ],
    deps = [
        "//analysis/book",
        "//analysis/json",
        "//analysis/review",
        "//analysis/wording",
        "//arena/rating",
        "//base",
        "//core:rules",
        "//mcts:search",
        "//nn:network",
        "//nn/model",
        "//records",
        "//selfplay",
        "//training/rating",
        "//training/run",
    ],
)
