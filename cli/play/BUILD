load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The commands gtp and serve.
cc_library(
    name = "play",
    srcs = unity(
        name = "play",
        srcs = [
            "gtp.cc",
            "serve.cc",
            "serving.cc",
        ],
    ),
    hdrs = ["serving.h"],
    visibility = [
        "//cli:__pkg__",
        "//cli/train:__pkg__",
    ],
    deps = [
        "//analysis/book",
        "//analysis/book:page",
        "//analysis/review",
        "//arena/gtp",
        "//base",
        "//books",
        "//cli/common",
        "//cli/inputs",
        "//web/server",
    ],
)
