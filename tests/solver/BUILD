load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools/third_party:unity.bzl", "unity")

cc_test(
    name = "solver",
    size = "medium",
    srcs = unity(
        name = "solver",
        srcs = [
            "checker_test.cc",
            "delaying_four_test.cc",
            "packing_test.cc",
            "prover_test.cc",
            "small_proof_test.cc",
            "solver_test.cc",
            "tactics_test.cc",
        ],
    ) + ["support.h"],
    data = ["//tests/data"],
    deps = [
        "//core:rules",
        "//solver/guide",
        "//solver/proof",
        "//solver/prover",
        "//solver/store",
        "//solver/tactics",
        "//solver/threats",
        "//tests/support",
    ],
)
