load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "arena",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    data = ["//tests/data"],
    deps = [
        "//arena",
        "//tests/support",
    ],
)
