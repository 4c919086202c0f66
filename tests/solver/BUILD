load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "solver",
    size = "medium",
    srcs = [
        "solver_test.cc",
        "tactics_test.cc",
    ],
    deps = [
        "//core:rules",
        "//solver/tactics",
        "//solver/threats",
        "//tests/support",
    ],
)
