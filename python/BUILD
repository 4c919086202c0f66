load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//tools/third_party:unity.bzl", "unity")

# The Python module. One build serves Python 3.12 and every later one.
cc_binary(
    name = "ninuki.abi3.so",
    srcs = unity(
        name = "bindings",
        srcs = [
            "arena.cc",
            "bindings.h",
            "board.cc",
            "contender.cc",
            "contender.h",
            "conversions.cc",
            "conversions.h",
            "function_network.h",
            "long_work.cc",
            "long_work.h",
            "model.cc",
            "module.cc",
            "observation.h",
            "records.cc",
            "samples.cc",
            "search.cc",
            "self_play.cc",
        ],
    ) + unity(
        name = "hot_loops",
        srcs = [
            "environment.cc",
            "function_network.cc",
            "observation.cc",
        ],
    ),
    additional_linker_inputs = ["exports.map"],
    copts = [
        "-fno-strict-aliasing",
        "-fvisibility=hidden",
    ],
    linkopts = ["-Wl,--version-script=$(location exports.map)"],
    linkshared = True,
    visibility = ["//visibility:public"],
    deps = [
        "//analysis/json:search",
        "//arena/match",
        "//base",
        "//base:parallel",
        "//core:rules",
        "//models",
        "//nn:evaluator",
        "//nn:network",
        "//nn/model",
        "//records",
        "//selfplay",
        "//training/config",
        "//training/datasets",
        "//training/rating",
        "//training/run",
        "@prefix//:bindings",
    ],
)
