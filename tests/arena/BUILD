load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools/third_party:unity.bzl", "unity")

cc_test(
    name = "arena",
    size = "medium",
    srcs = unity(
        name = "arena",
        srcs = [
            "gtp_server_test.cc",
            "match_test.cc",
            "statistics_test.cc",
        ],
    ),
    deps = [
        "//analysis/review",
        "//arena/gtp",
        "//arena/match",
        "//arena/players",
        "//arena/rating",
        "//base",
        "//core:rules",
        "//tests/support",
    ],
)
