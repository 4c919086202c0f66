load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "broker",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//benchmarks:__pkg__",
        "//cli:__pkg__",
        "//tests:__subpackages__",
        "//training:__pkg__",
    ],
    deps = [
        "//base",
        "//core",
        "//nn:model",
        "//nn:network",
        "//selfplay",
        "@prefix//:hiredis",
    ],
)
