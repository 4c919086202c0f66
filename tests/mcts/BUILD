load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "mcts",
    size = "medium",
    srcs = ["search_test.cc"],
    deps = [
        "//core:rules",
        "//mcts:search",
        "//nn:network",
        "//tests/support",
    ],
)
