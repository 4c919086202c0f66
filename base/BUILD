load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "base",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:__subpackages__"],
    deps = [
        "@prefix//:json",
        "@prefix//:tbb",
        "@prefix//:xxhash",
        "@prefix//:yaml",
    ],
)
