load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "threads",
    size = "medium",
    srcs = ["threads_test.cc"],
    deps = [
        "//core:rules",
        "//mcts:search",
        "//nn:network",
        "//selfplay",
        "//tests/support",
    ],
)
