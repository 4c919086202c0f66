load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "solver",
    srcs = ["solver.cc"],
    deps = [
        "//base",
        "//core",
        "//mcts",
        "//nn:network",
    ],
)
