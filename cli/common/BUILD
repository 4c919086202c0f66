load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Flags in, and results and progress out.
cc_library(
    name = "common",
    srcs = unity(
        name = "common",
        srcs = [
            "command.cc",
            "command_line.cc",
            "console.cc",
            "interrupt.cc",
        ],
    ),
    hdrs = [
        "command.h",
        "commands.h",
        "console.h",
        "interrupt.h",
    ],
    visibility = [
        "//cli:__pkg__",
        "//cli/analyze:__pkg__",
        "//cli/book:__pkg__",
        "//cli/evaluate:__pkg__",
        "//cli/games:__pkg__",
        "//cli/inputs:__pkg__",
        "//cli/play:__pkg__",
        "//cli/runs:__pkg__",
        "//cli/train:__pkg__",
    ],
    deps = [
        "//arena/match",
        "//base",
        "//base:parallel",
        "//core:rules",
        "//nn/pattern",
        "@prefix//:cli11",
    ],
)
