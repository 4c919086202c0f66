load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")

NEEDS_LIBTORCH = [
    "bench.cc",
    "main.cc",
    "train.cc",
]

# The commands that need no learning, and what all commands share.
cc_library(
    name = "commands",
    srcs = glob(
        ["*.cc"],
        exclude = NEEDS_LIBTORCH,
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//arena",
        "//base",
        "//core",
        "//models:shipped_models",
        "//nn:kernels",
        "//training:run",
        "@prefix//:cli11",
    ],
)

cc_binary(
    name = "ninuki",
    srcs = NEEDS_LIBTORCH,
    visibility = ["//visibility:public"],
    deps = [
        ":commands",
        "//base",
        "//configs:shipped_configs",
        "//nn:kernels",
        "//training:trainer",
    ],
)
