load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# HTTP.
cc_library(
    name = "server",
    srcs = unity(
        name = "server",
        srcs = [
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
    # GCC takes a joined file for a header, where a private type in a class would be a fault.
    copts = ["-Wno-subobject-linkage"],
    # The library's own is 5, and a connection beyond that waits a second to try again.
    local_defines = ["CPPHTTPLIB_LISTEN_BACKLOG=SOMAXCONN"],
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
