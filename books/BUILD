load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:embed.bzl", "embedded_files")

embedded_files(
    name = "shipped_books",
    srcs = glob(
        ["*.book"],
        allow_empty = True,
    ),
)

# The one for some rules.
cc_library(
    name = "books",
    srcs = ["shipped.cc"],
    hdrs = ["shipped.h"],
    visibility = ["//cli:__subpackages__"],
    deps = [
        ":shipped_books",
        "//analysis/book",
        "//base",
    ],
)
