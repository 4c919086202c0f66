load("@rules_cc//cc:defs.bzl", "cc_library")

# The book commands.
cc_library(
    name = "book",
    srcs = [
        "book_build.cc",
        "book_check.cc",
        "book_export.cc",
        "book_import.cc",
        "book_note.cc",
        "book_playout.cc",
        "book_show.cc",
    ],
    visibility = ["//cli:__pkg__"],
    deps = [
        "//analysis/book",
        "//analysis/json",
        "//analysis/wording",
        "//base",
        "//cli/analyze",
        "//cli/common",
        "//cli/inputs",
        "//core:rules",
        "//selfplay",
        "//training/run",
    ],
)
