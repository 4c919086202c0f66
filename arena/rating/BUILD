load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Many players on one Elo scale.
cc_library(
    name = "rating",
    srcs = unity(
        name = "rating",
        srcs = [
            "rating_fit.cc",
            "rating_log.cc",
            "rating_pool.cc",
            "seed_difference.cc",
        ],
    ),
    hdrs = [
        "rating_fit.h",
        "rating_log.h",
        "rating_pool.h",
        "seed_difference.h",
    ],
    visibility = [
        "//tests:__subpackages__",
        "//training:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        "//arena/match",
        "//arena/players",
        "//base",
        "//core:rules",
        "@prefix//:eigen",
    ],
)
