load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "mcts",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    data = ["//tests/data"],
    deps = [
        "//core",
        "//mcts",
        "//nn:network",
        "//tests/support",
    ],
)
