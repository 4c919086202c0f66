load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "torch",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//cli:__pkg__",
        "//tests:__subpackages__",
        "//training:__pkg__",
    ],
    deps = [
        "//core",
        "//nn:evaluator",
        "//nn:kernels",
        "//nn:model",
        "//nn:network",
        "@prefix//:torch",
    ],
    # So that its definitions replace the weak ones of //nn:network.
    alwayslink = True,
)
