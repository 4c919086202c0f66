load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")

# The commands that need no LibTorch.
cc_library(
    name = "engine_commands",
    srcs = ["engine_commands.cc"],
    deps = [
        "//cli/analyze",
        "//cli/book",
        "//cli/common",
        "//cli/evaluate",
        "//cli/games",
        "//cli/play",
        "//cli/runs",
    ],
)

cc_binary(
    name = "ninuki",
    srcs = ["main.cc"],
    # The learner's tensors change size with every batch. Among the replay window's small blocks
    # they fragment glibc's heap, by hundreds of megabytes an hour.
    malloc = "@prefix//:tbb_malloc",
    visibility = ["//visibility:public"],
    deps = [
        ":engine_commands",
        "//cli/common",
        "//cli/train",
    ],
)

# Starts sooner, since it has no LibTorch to load.
cc_binary(
    name = "ninuki-engine",
    srcs = ["engine_main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        ":engine_commands",
        "//cli/common",
    ],
)
