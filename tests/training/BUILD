load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "training",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    data = ["//tests/data"],
    deps = [
        "//configs:shipped_configs",
        "//tests/support",
        "//training:trainer",
    ],
)
