load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "invariants",
    size = "medium",
    srcs = [
        "consistency_test.cc",
        "perft_test.cc",
    ],
    deps = [
        "//core:rules",
        "//mcts:search",
        "//tests/support",
    ],
)
