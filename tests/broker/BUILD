load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "broker",
    size = "medium",
    srcs = ["delivery_test.cc"],
    data = ["//tests/data"],
    deps = [
        "//selfplay",
        "//selfplay/broker",
        "//tests/support",
    ],
)
