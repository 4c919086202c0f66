load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools/third_party:unity.bzl", "unity")

cc_test(
    name = "training",
    size = "medium",
    srcs = unity(
        name = "training",
        srcs = [
            "config_test.cc",
            "learner_test.cc",
            "pace_test.cc",
            "samples_test.cc",
            "trainer_test.cc",
        ],
    ),
    deps = [
        "//arena/match",
        "//base",
        "//configs:shipped_configs",
        "//core:rules",
        "//nn:network",
        "//tests/support",
        "//training/config",
        "//training/learner",
        "//training/loop",
        "//training/rating",
        "//training/samples",
    ],
)
