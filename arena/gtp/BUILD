load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Both ends of the Go Text Protocol.
cc_library(
    name = "gtp",
    srcs = unity(
        name = "gtp",
        srcs = [
            "child_process.cc",
            "gtp_analysis.cc",
            "gtp_player.cc",
            "gtp_server.cc",
        ],
    ),
    hdrs = [
        "child_process.h",
        "gtp_analysis.h",
        "gtp_player.h",
        "gtp_server.h",
    ],
    visibility = [
        "//arena/match:__pkg__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//analysis/wording:calibration",
        "//arena/players",
        "//base",
        "//core:rules",
        "//records",
    ],
)
