load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "selfplay",
    size = "medium",
    srcs = ["selfplay_test.cc"],
    deps = [
        "//core:rules",
        "//selfplay",
        "//tests/support",
    ],
)
