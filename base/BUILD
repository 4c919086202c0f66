load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Errors, text, files, JSON, checksums, random numbers and config fields. It knows no game.
cc_library(
    name = "base",
    srcs = unity(
        name = "base",
        srcs = [
            "checksum.cc",
            "fields.cc",
            "files.cc",
            "format.cc",
            "json.cc",
            "output_file.cc",
            "search_limits.cc",
            "tensor_file.cc",
            "text.cc",
        ],
    ),
    hdrs = [
        "bytes.h",
        "checksum.h",
        "embedded.h",
        "error.h",
        "fields.h",
        "files.h",
        "format.h",
        "json.h",
        "notify.h",
        "output_file.h",
        "progress.h",
        "random.h",
        "search_limits.h",
        "stopwatch.h",
        "tensor_file.h",
        "text.h",
        "version.h",
    ],
    visibility = ["//:__subpackages__"],
    deps = [
        "@prefix//:iconv",
        "@prefix//:json",
        "@prefix//:xxhash",
    ],
)

# Apart, so that only their users link TBB, yaml-cpp, Zstandard and SQLite.
cc_library(
    name = "parallel",
    # A browser has one thread, and web/worker gives it its run_on_threads.
    srcs = select({
        "@platforms//cpu:wasm32": [],
        "//conditions:default": ["parallel.cc"],
    }),
    hdrs = ["parallel.h"],
    visibility = ["//:__subpackages__"],
    deps = [
        ":base",
        "@prefix//:tbb",
    ],
)

cc_library(
    name = "yaml",
    srcs = ["yaml.cc"],
    hdrs = ["yaml.h"],
    visibility = ["//:__subpackages__"],
    deps = [
        ":base",
        "@prefix//:yaml",
    ],
)

cc_library(
    name = "compression",
    srcs = [
        "compression.cc",
    ],
    hdrs = [
        "compression.h",
    ],
    visibility = [
        "//:__subpackages__",
    ],
    deps = [
        ":base",
        "@prefix//:zstd",
    ],
)

cc_library(
    name = "database",
    srcs = [
        "database.cc",
    ],
    hdrs = [
        "database.h",
    ],
    visibility = [
        "//:__subpackages__",
    ],
    deps = [
        ":base",
        "@prefix//:sqlite",
    ],
)
