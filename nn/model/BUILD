load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# A network's shape and weights, and the model file.
cc_library(
    name = "model",
    srcs = unity(
        name = "model",
        srcs = [
            "model.cc",
            "shape.cc",
        ],
    ),
    hdrs = [
        "model.h",
        "shape.h",
    ],
    visibility = [
        "//arena:__subpackages__",
        "//cli:__subpackages__",
        "//models:__pkg__",
        "//nn:__pkg__",
        "//nn/pattern:__pkg__",
        "//nn/torch:__pkg__",
        "//python:__pkg__",
        "//tests:__subpackages__",
        "//training:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        "//base",
        "//core:rules",
    ],
)
