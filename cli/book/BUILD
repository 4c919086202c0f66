load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# The book commands.
cc_library(
    name = "book",
    srcs = unity(
        name = "book",
        srcs = [
            "book_build.cc",
            "book_check.cc",
            "book_export.cc",
            "book_games.cc",
            "book_import.cc",
            "book_merge.cc",
            "book_note.cc",
            "book_playout.cc",
            "book_prepare.cc",
            "book_show.cc",
            "site_export.cc",
            "site_export.h",
        ],
    ),
    visibility = ["//cli:__pkg__"],
    deps = [
        "//analysis/book",
        "//analysis/book:page",
        "//analysis/json",
        "//analysis/json:games",
        "//analysis/wording",
        "//base",
        "//books",
        "//cli/analyze",
        "//cli/common",
        "//cli/inputs",
        "//core:rules",
        "//selfplay",
        "//training/run",
    ],
)
