load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "peak",
    srcs = ["peak.cc"],
    deps = [
        "//base",
        "//core",
        "//nn:kernels",
        "//nn:network",
    ],
)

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

cc_binary(
    name = "simulated_workers",
    srcs = ["simulated_workers.cc"],
    deps = [
        "//base",
        "//broker",
        "//nn:network",
        "//selfplay",
        "//training:run",
    ],
)
