load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The rules, the board, symmetry and notation.
cc_library(
    name = "rules",
    srcs = unity(
        name = "rules",
        srcs = [
            "board.cc",
            "game.cc",
            "grid.cc",
            "notation.cc",
            "rules.cc",
            "symmetry.cc",
            "transitions.cc",
        ],
    ),
    hdrs = [
        "board.h",
        "game.h",
        "grid.h",
        "line.h",
        "notation.h",
        "point.h",
        "rules.h",
        "symmetry.h",
        "transitions.h",
    ],
    visibility = ["//visibility:public"],
    deps = ["//base"],
)

# For other programs: the rules, with records and proofs.
cc_library(
    name = "core",
    hdrs = [
        "records.h",
        "win_proof.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":rules",
        "//records",
        "//solver/proof",
    ],
)
