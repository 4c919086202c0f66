load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The modules that LibTorch trains, their heads and losses, and the tower.
cc_library(
    name = "torch",
    srcs = unity(
        name = "torch",
        srcs = [
            "heads.cc",
            "operator_trunk.cc",
            "pattern_module.cc",
            "placement.cc",
            "tower_module.cc",
            "tower_network.cc",
            "trainable.cc",
        ],
    ),
    hdrs = [
        "heads.h",
        "operator_trunk.h",
        "placement.h",
        "trainable.h",
    ],
    visibility = [
        "//tests:__subpackages__",
        "//training:__subpackages__",
    ],
    deps = [
        "//base",
        "//core:rules",
        "//nn:network",
        "//nn/model",
        "//nn/pattern",
        "@prefix//:torch",
    ],
    # So that its definitions replace the weak ones of //nn:network.
    alwayslink = True,
)
