load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The commands export, import-model, pin and worker.
cc_library(
    name = "runs",
    srcs = unity(
        name = "runs",
        srcs = [
            "export.cc",
            "import_model.cc",
            "pin.cc",
            "worker.cc",
        ],
    ),
    visibility = ["//cli:__pkg__"],
    deps = [
        "//base",
        "//cli/common",
        "//cli/inputs",
        "//nn:network",
        "//selfplay/broker",
        "//training/datasets",
        "//training/run",
    ],
)
