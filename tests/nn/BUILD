load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools/third_party:unity.bzl", "unity")

cc_test(
    name = "nn",
    size = "medium",
    srcs = unity(
        name = "nn",
        srcs = [
            "gpu_test.cc",
            "network_test.cc",
            "noisy_model.h",
            "torch_test.cc",
            "tower_test.cc",
        ],
    ),
    data = ["//tests/data"],
    deps = [
        "//base",
        "//nn:network",
        "//nn/model",
        "//nn/pattern",
        "//nn/pattern:row_product",
        "//nn/torch",
        "//tests/support",
    ],
)
