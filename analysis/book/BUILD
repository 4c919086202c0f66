load("@rules_cc//cc:defs.bzl", "cc_library")

# The opening book, with its games, notes and exports.
cc_library(
    name = "book",
    srcs = [
        "book.cc",
        "builder.cc",
        "entry.cc",
        "exports.cc",
        "game_index.cc",
        "graph.cc",
        "notes.cc",
        "page.cc",
        "playouts.cc",
        "report.cc",
    ],
    hdrs = [
        "book.h",
        "builder.h",
        "entry.h",
        "exports.h",
        "game_index.h",
        "graph.h",
        "notes.h",
        "page.h",
        "playouts.h",
    ],
    visibility = [
        "//analysis/json:__pkg__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        "//analysis/wording",
        "//base",
        "//base:parallel",
        "//core:rules",
        "//mcts:search",
        "//nn:evaluator",
        "//records",
        "//base:database",
    ],
)
