load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools/third_party:unity.bzl", "unity")

cc_test(
    name = "invariants",
    size = "medium",
    srcs = unity(
        name = "invariants",
        srcs = [
            "consistency_test.cc",
            "perft_test.cc",
        ],
    ),
    deps = [
        "//core:rules",
        "//mcts:search",
        "//tests/support",
    ],
)
