load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "selfplay",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//arena:__pkg__",
        "//benchmarks:__pkg__",
        "//broker:__pkg__",
        "//cli:__pkg__",
        "//tests:__subpackages__",
        "//training:__pkg__",
        "//web:__pkg__",
    ],
    deps = [
        "//base",
        "//core",
        "//mcts",
        "//nn:evaluator",
        "@prefix//:zstd",
    ],
)
