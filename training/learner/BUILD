load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The optimizer, and fitting to stored games.
cc_library(
    name = "learner",
    srcs = unity(
        name = "learner",
        srcs = [
            "fit.cc",
            "learner.cc",
        ],
    ),
    hdrs = [
        "fit.h",
        "learner.h",
    ],
    # GCC takes a joined file for a header, where a private type in a class would be a fault.
    copts = ["-Wno-subobject-linkage"],
    visibility = [
        "//cli:__subpackages__",
        "//tests:__subpackages__",
        "//training/bench:__pkg__",
        "//training/loop:__pkg__",
    ],
    deps = [
        "//base",
        "//base:parallel",
        "//nn:network",
        "//nn/model",
        "//nn/torch",
        "//training/config",
        "//training/datasets",
        "//training/samples",
        "@prefix//:torch",
    ],
)
