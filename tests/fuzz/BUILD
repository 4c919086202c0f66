load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

cc_library(
    name = "targets",
    testonly = True,
    srcs = ["targets.cc"],
    hdrs = ["targets.h"],
    deps = [
        "//analysis/book",
        "//arena/gtp",
        "//base",
        "//core:rules",
        "//nn/model",
        "//records",
        "//selfplay",
        "//solver/proof",
        "//training/config",
        "//training/samples",
    ],
)

cc_test(
    name = "fuzz",
    size = "medium",
    srcs = ["findings_test.cc"],
    data = ["//tests/data"],
    deps = [
        ":targets",
        "//tests/support",
    ],
)

# Only Clang has libFuzzer: tools/trials/fuzz builds this.
cc_binary(
    name = "fuzzer",
    testonly = True,
    srcs = ["fuzzer.cc"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [":targets"],
)
