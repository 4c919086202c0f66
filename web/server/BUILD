load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# HTTP.
cc_library(
    name = "server",
    srcs = unity(
        "server",
        [
            "guard.cc",
            "running_job.cc",
            "server.cc",
        ],
    ),
    hdrs = [
        "guard.h",
        "running_job.h",
        "server.h",
    ],
    visibility = [
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//base",
        "//web/pages:page_files",
        "//web/routes",
        "//web/routes:engine",
        "@prefix//:httplib",
    ],
)
