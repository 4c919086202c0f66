load("@rules_cc//cc:defs.bzl", "cc_library")

# All that the search may know of a network.
cc_library(
    name = "evaluator",
    hdrs = ["evaluator.h"],
    visibility = ["//visibility:public"],
    deps = ["//core"],
)

cc_library(
    name = "model",
    srcs = [
        "model.cc",
        "shape.cc",
    ],
    hdrs = [
        "model.h",
        "shape.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//base",
        "//core",
    ],
)

cc_library(
    name = "kernels",
    srcs = [
        "depthwise_float_trunk.cc",
        "depthwise_integer_trunk.cc",
        "float_kernels-inl.h",
        "gated_float_trunk.cc",
        "gated_integer_trunk.cc",
        "integer_kernels-inl.h",
        "integer_weights.cc",
        "pattern_input.cc",
        "simd.cc",
    ],
    hdrs = [
        "float_trunk.h",
        "integer_trunk.h",
        "integer_weights.h",
        "kernel_support.h",
        "pattern_input.h",
        "simd.h",
        "trunk.h",
    ],
    # Four instruction sets are built: AVX-512 with and without VNNI, AVX2, and Highway's portable
    # one. Highway distrusts that one under GCC, so the tests hold it to the others' numbers.
    local_defines = [
        "HWY_BROKEN_EMU128=0",
        "HWY_DISABLED_TARGETS='(HWY_SSE2|HWY_SSSE3|HWY_SSE4|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)'",
    ],
    visibility = [
        "//benchmarks:__pkg__",
        "//cli:__pkg__",
        "//nn/torch:__pkg__",
        "//tests:__subpackages__",
        "//training:__pkg__",
    ],
    deps = [
        ":model",
        "//base",
        "//core",
        "@prefix//:highway",
    ],
)

cc_library(
    name = "network",
    srcs = [
        "batching.cc",
        "libtorch_port.cc",
        "network.cc",
        "plain_layers.cc",
        "plain_layers.h",
    ],
    hdrs = [
        "batching.h",
        "device.h",
        "libtorch_port.h",
        "network.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":evaluator",
        ":kernels",
        ":model",
        "@prefix//:eigen",
    ],
)
