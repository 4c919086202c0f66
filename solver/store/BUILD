load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# What `prove` keeps on disk.
cc_library(
    name = "store",
    srcs = unity(
        name = "store",
        srcs = [
            "pieces.cc",
            "proof_store.cc",
        ],
    ),
    hdrs = [
        "pieces.h",
        "proof_store.h",
    ],
    visibility = [
        "//cli:__subpackages__",
        "//selfplay/broker:__pkg__",
        "//solver/prover:__pkg__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//base",
        "//base:compression",
        "//base:database",
        "//solver/proof",
    ],
)
