load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "threads",
    size = "medium",
    srcs = ["threads_test.cc"],
    deps = [
        "//core",
        "//mcts",
        "//nn:network",
        "//selfplay",
        "//tests/support",
    ],
)
