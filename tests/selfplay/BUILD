load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "selfplay",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    data = ["//tests/data"],
    deps = [
        "//selfplay",
        "//tests/support",
    ],
)
