load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The opening book, with its games, notes and exports.
cc_library(
    name = "book",
    srcs = unity(
        name = "book",
        srcs = [
            "book.cc",
            "builder.cc",
            "exports.cc",
            "game_index.cc",
            "graph.cc",
            "merge.cc",
            "note_lines.cc",
            "notes.cc",
            "played_positions.cc",
            "playouts.cc",
            "preparation.cc",
            "report.cc",
            "sgf_notes.cc",
            "trimming.cc",
        ],
    ),
    hdrs = [
        "book.h",
        "builder.h",
        "exports.h",
        "game_index.h",
        "graph.h",
        "merge.h",
        "note_lines.h",
        "notes.h",
        "played_positions.h",
        "playouts.h",
        "preparation.h",
        "sgf_notes.h",
        "trimming.h",
    ],
    visibility = [
        "//analysis/json:__pkg__",
        "//books:__pkg__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        ":page",
        "//analysis/wording",
        "//analysis/wording:calibration",
        "//base",
        "//base:database",
        "//base:parallel",
        "//core:rules",
        "//mcts:search",
        "//nn:evaluator",
        "//records",
        "//solver/guide",
        "//solver/proof",
    ],
)

# What it takes to show a book, which needs no SQLite.
cc_library(
    name = "page",
    srcs = unity(
        name = "page",
        srcs = [
            "entry.cc",
            "flat_book.cc",
            "page.cc",
            "reader.cc",
        ],
    ),
    hdrs = [
        "entry.h",
        "flat_book.h",
        "page.h",
        "reader.h",
    ],
    visibility = [
        "//analysis/json:__pkg__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        "//base",
        "//core:rules",
        "//mcts:search",
    ],
)
