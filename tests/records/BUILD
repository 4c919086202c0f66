load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools/third_party:unity.bzl", "unity")

cc_test(
    name = "records",
    size = "medium",
    srcs = unity(
        name = "records",
        srcs = [
            "records_test.cc",
            "sgf_test.cc",
        ],
    ),
    deps = [
        "//base",
        "//core:rules",
        "//records",
        "//tests/support",
    ],
)
