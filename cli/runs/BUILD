load("@rules_cc//cc:defs.bzl", "cc_library")

# The commands export, pin and worker.
cc_library(
    name = "runs",
    srcs = [
        "export.cc",
        "pin.cc",
        "worker.cc",
    ],
    visibility = ["//cli:__pkg__"],
    deps = [
        "//base",
        "//cli/common",
        "//selfplay/broker",
        "//training/datasets",
        "//training/run",
    ],
)
