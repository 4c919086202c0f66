load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Proofs of a win, and the checker that trusts only the rules.
cc_library(
    name = "proof",
    srcs = unity(
        name = "proof",
        srcs = [
            "bit_coder.cc",
            "checker.cc",
            "finishing.cc",
            "proof_file.cc",
            "small_proof.cc",
            "step_clues.cc",
            "step_packing.cc",
            "strategy.cc",
            "strategy_bytes.cc",
            "win_proof.cc",
            "zone.cc",
        ],
    ),
    hdrs = [
        "bit_coder.h",
        "checker.h",
        "finishing.h",
        "proof_file.h",
        "small_proof.h",
        "step_clues.h",
        "step_packing.h",
        "strategy.h",
        "win_proof.h",
        "zone.h",
    ],
    visibility = [
        "//analysis:__subpackages__",
        "//arena:__subpackages__",
        "//cli:__subpackages__",
        "//core:__subpackages__",
        "//python:__pkg__",
        "//solver:__subpackages__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
        "//training:__subpackages__",
    ],
    deps = [
        "//base",
        "//base:compression",
        "//core:rules",
    ],
)

# Apart, so that only its users link TBB.
cc_library(
    name = "parallel",
    srcs = [
        "parallel_check.cc",
    ],
    hdrs = [
        "parallel_check.h",
    ],
    visibility = [
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":proof",
        "//base:parallel",
    ],
)
