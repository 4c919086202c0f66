load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools/third_party:unity.bzl", "unity")

cc_test(
    name = "base",
    size = "medium",
    srcs = unity(
        name = "base",
        srcs = [
            "cores_test.cc",
            "files_test.cc",
            "text_test.cc",
        ],
    ),
    data = ["//tests/data"],
    deps = [
        "//base",
        "//base:parallel",
        "//tests/support",
    ],
)
