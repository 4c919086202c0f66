load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "broker",
    size = "small",
    srcs = glob(["*_test.cc"]),
    data = ["//tests/data"],
    deps = [
        "//broker",
        "//tests/support",
    ],
)
