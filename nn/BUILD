load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# All that the search may know of a network.
cc_library(
    name = "evaluator",
    hdrs = ["evaluator.h"],
    visibility = ["//visibility:public"],
    deps = ["//core:rules"],
)

# For other programs.
cc_library(
    name = "model",
    hdrs = ["model.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//core",
        "//nn/model",
    ],
)

# Makes a model ready to run, whichever its architecture.
cc_library(
    name = "network",
    srcs = unity(
        name = "network",
        srcs = [
            "batching.cc",
            "libtorch_port.cc",
            "network.cc",
        ],
    ),
    hdrs = [
        "batching.h",
        "device.h",
        "libtorch_port.h",
        "network.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":evaluator",
        ":model",
        "//base",
        "//nn/model",
        "//nn/pattern",
    ],
)
