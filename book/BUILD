load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "book",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//cli:__pkg__",
        "//tests:__subpackages__",
        "//web:__pkg__",
    ],
    deps = [
        "//base",
        "//core",
        "//mcts",
        "//nn:evaluator",
        "@prefix//:sqlite",
    ],
)
