load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "core",
    size = "medium",
    srcs = ["board_test.cc"],
    deps = [
        "//core:rules",
        "//tests/support",
    ],
)
