load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "records",
    size = "medium",
    srcs = [
        "records_test.cc",
        "sgf_test.cc",
    ],
    deps = [
        "//base",
        "//core:rules",
        "//records",
        "//tests/support",
    ],
)
