load("@rules_cc//cc:defs.bzl", "cc_library")

# The commands gtp and serve.
cc_library(
    name = "play",
    srcs = [
        "gtp.cc",
        "serve.cc",
        "serving.cc",
    ],
    hdrs = ["serving.h"],
    visibility = [
        "//cli:__pkg__",
        "//cli/train:__pkg__",
    ],
    deps = [
        "//analysis/book",
        "//arena/gtp",
        "//base",
        "//cli/common",
        "//cli/inputs",
        "//web/server",
    ],
)
