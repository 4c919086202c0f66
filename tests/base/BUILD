load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "base",
    size = "medium",
    srcs = [
        "cores_test.cc",
        "files_test.cc",
        "text_test.cc",
    ],
    data = ["//tests/data"],
    deps = [
        "//base",
        "//base:parallel",
        "//tests/support",
    ],
)
