load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "nn",
    size = "medium",
    srcs = [
        "network_test.cc",
        "noisy_model.h",
        "torch_test.cc",
        "tower_test.cc",
    ],
    data = ["//tests/data"],
    deps = [
        "//base",
        "//nn:network",
        "//nn/model",
        "//nn/pattern",
        "//nn/torch",
        "//tests/support",
    ],
)
