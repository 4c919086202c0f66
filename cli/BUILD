load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")

NEEDS_LIBTORCH = [
    "bench.cc",
    "config_input.cc",
    "fit.cc",
    "main.cc",
    "train.cc",
]

# The commands that need no learning, and what all commands share.
cc_library(
    name = "commands",
    srcs = glob(
        ["*.cc"],
        exclude = NEEDS_LIBTORCH + ["engine_main.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//arena",
        "//base",
        "//book",
        "//broker",
        "//core",
        "//models:shipped_models",
        "//nn:kernels",
        "//selfplay",
        "//training:run",
        "//web",
        "@prefix//:cli11",
    ],
)

cc_binary(
    name = "ninuki",
    srcs = NEEDS_LIBTORCH,
    # The learner's tensors change size with every batch. Among the replay window's small blocks
    # they fragment glibc's heap, by hundreds of megabytes an hour.
    malloc = "@prefix//:tbb_malloc",
    visibility = ["//visibility:public"],
    deps = [
        ":commands",
        "//base",
        "//configs:shipped_configs",
        "//nn:kernels",
        "//training:trainer",
    ],
)

# Starts sooner, since it has no LibTorch to load.
cc_binary(
    name = "ninuki-engine",
    srcs = ["engine_main.cc"],
    visibility = ["//visibility:public"],
    deps = [":commands"],
)
