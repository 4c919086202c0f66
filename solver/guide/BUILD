load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Following proofs through a game.
cc_library(
    name = "guide",
    srcs = unity(
        name = "guide",
        srcs = [
            "proof_games.cc",
            "proof_guide.cc",
        ],
    ),
    hdrs = [
        "proof_games.h",
        "proof_guide.h",
    ],
    visibility = [
        "//analysis:__subpackages__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//base",
        "//core:rules",
        "//records",
        "//solver/proof",
        "//solver/tactics",
    ],
)
