load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Files of games: move lists, PGN, SGF and JSON lines.
cc_library(
    name = "records",
    srcs = unity(
        name = "records",
        srcs = [
            "input.cc",
            "move_lists.cc",
            "pgn.cc",
            "record.cc",
            "sgf_reader.cc",
            "sgf_syntax.cc",
            "sgf_writer.cc",
        ],
    ),
    hdrs = [
        "input.h",
        "move_lists.h",
        "pgn.h",
        "record.h",
        "sgf.h",
        "sgf_syntax.h",
    ],
    visibility = [
        "//analysis:__subpackages__",
        "//arena:__subpackages__",
        "//cli:__subpackages__",
        "//core:__subpackages__",
        "//python:__pkg__",
        "//selfplay:__subpackages__",
        "//solver/guide:__pkg__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
        "//training:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        "//base",
        "//core:rules",
    ],
)
