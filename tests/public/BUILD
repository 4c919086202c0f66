load("@rules_cc//cc:defs.bzl", "cc_test")

# It depends on the promised targets alone.
cc_test(
    name = "public",
    size = "small",
    srcs = ["version_0_1_test.cc"],
    data = ["//tests/data"],
    deps = [
        "//core",
        "//mcts",
        "//nn:evaluator",
        "//nn:model",
        "//nn:network",
        "@prefix//:gtest",
    ],
)
