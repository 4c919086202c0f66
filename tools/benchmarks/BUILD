load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "peak",
    srcs = ["peak.cc"],
    deps = [
        "//base",
        "//nn:network",
        "//nn/pattern",
        "//records",
    ],
)

cc_binary(
    name = "simulated_workers",
    srcs = ["simulated_workers.cc"],
    deps = [
        "//base",
        "//nn:network",
        "//selfplay",
        "//selfplay/broker",
        "//training/run",
    ],
)

cc_binary(
    name = "solver",
    srcs = ["solver.cc"],
    deps = [
        "//base",
        "//core:rules",
        "//mcts:search",
        "//nn:network",
        "//records",
        "//solver/threats",
    ],
)
