load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "nn",
    size = "medium",
    srcs = glob([
        "*_test.cc",
        "*.h",
    ]),
    data = ["//tests/data"],
    deps = [
        "//nn:kernels",
        "//nn:network",
        "//nn/torch",
        "//tests/support",
    ],
)
