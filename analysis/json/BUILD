load("@rules_cc//cc:defs.bzl", "cc_library")

# Analyses, reviews and book pages as the JSON that commands and pages share.
cc_library(
    name = "json",
    srcs = ["json_forms.cc"],
    hdrs = ["json_forms.h"],
    visibility = [
        "//cli:__subpackages__",
        "//tests:__subpackages__",
        "//web:__subpackages__",
    ],
    deps = [
        "//analysis/book",
        "//analysis/review",
        "//analysis/wording",
        "//base",
        "//core:rules",
    ],
)
