load("@rules_cc//cc:defs.bzl", "cc_library")

# Proofs of a win, and the checker that trusts only the rules.
cc_library(
    name = "proof",
    srcs = ["win_proof.cc"],
    hdrs = ["win_proof.h"],
    visibility = [
        "//cli:__subpackages__",
        "//core:__subpackages__",
        "//python:__pkg__",
        "//solver/threats:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//base",
        "//core:rules",
    ],
)
