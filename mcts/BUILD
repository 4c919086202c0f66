load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "mcts",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//visibility:public"],
    deps = [
        "//base",
        "//core",
        "//nn:evaluator",
    ],
)
