load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools/third_party:unity.bzl", "unity")

cc_test(
    name = "book",
    size = "medium",
    srcs = unity(
        name = "book",
        srcs = [
            "books.h",
            "calibration_test.cc",
            "games_test.cc",
            "growth_test.cc",
        ],
    ),
    data = ["//tests/data"],
    deps = [
        "//analysis/book",
        "//analysis/review",
        "//analysis/wording:calibration",
        "//core:rules",
        "//models",
        "//nn:network",
        "//tests/support",
    ],
)
