load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "arena",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//cli:__pkg__",
        "//tests:__subpackages__",
        "//training:__pkg__",
        "//web:__pkg__",
    ],
    deps = [
        "//base",
        "//core",
        "//mcts",
        "//nn:model",
        "//nn:network",
        "//selfplay",
        "@prefix//:eigen",
    ],
)
