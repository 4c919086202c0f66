load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "book",
    size = "medium",
    srcs = glob(["*_test.cc"]) + ["books.h"],
    deps = [
        "//base",
        "//book",
        "//core",
        "//models:shipped_models",
        "//nn:model",
        "//nn:network",
        "//tests/support",
    ],
)
