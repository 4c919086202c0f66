load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# On x86-64 it builds AVX-512 with and without VNNI, and AVX2; on Arm, NEON; and on both Highway's
# portable instruction set. Highway distrusts that one under GCC, so the tests hold it to the others' numbers.
HIGHWAY_TARGETS = [
    "HWY_BROKEN_EMU128=0",
    "HWY_DISABLED_TARGETS='(HWY_SSE2|HWY_SSSE3|HWY_SSE4|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_ALL_SVE|HWY_NEON_BF16)'",
]

# The inputs and the CPU kernels of the networks of line patterns.
cc_library(
    name = "pattern",
    srcs = unity(
        name = "pattern",
        srcs = [
            "depthwise_float_trunk-inl.h",
            "depthwise_integer_trunk-inl.h",
            "float_kernels-inl.h",
            "gated_float_trunk-inl.h",
            "gated_integer_trunk-inl.h",
            "integer_kernels-inl.h",
            "integer_weights.cc",
            "pattern_input.cc",
            "plain_layers.cc",
            "simd.cc",
        ],
    ) + [
        # Highway compiles these once for each instruction set, by including them again.
        "float_trunk.cc",
        "integer_trunk.cc",
    ],
    hdrs = [
        "float_trunk.h",
        "integer_trunk.h",
        "integer_weights.h",
        "kernel_support.h",
        "pattern_input.h",
        "plain_layers.h",
        "simd.h",
        "trunk.h",
    ],
    local_defines = HIGHWAY_TARGETS,
    visibility = [
        "//cli:__subpackages__",
        "//nn:__pkg__",
        "//nn/torch:__pkg__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
        "//training:__subpackages__",
    ],
    deps = [
        ":row_product",
        "//base",
        "//core:rules",
        "//nn/model",
        "@prefix//:eigen",
        "@prefix//:highway",
    ],
)

cc_library(
    name = "row_product",
    srcs = ["row_product.cc"],
    hdrs = ["row_product.h"],
    # GCC would fuse a product with a sum where the processor can, which changes the rounding.
    copts = ["-ffp-contract=off"],
    local_defines = HIGHWAY_TARGETS,
    visibility = ["//tests:__subpackages__"],
    deps = ["@prefix//:highway"],
)

# The integer trunk again, for browsers with relaxed SIMD. In a program that links this, it takes the
# place of the one in :pattern.
cc_library(
    name = "relaxed_simd",
    srcs = [
        "depthwise_integer_trunk-inl.h",
        "gated_integer_trunk-inl.h",
        "integer_kernels-inl.h",
        "integer_trunk.cc",
    ],
    copts = ["-mrelaxed-simd"],
    local_defines = HIGHWAY_TARGETS,
    target_compatible_with = ["@platforms//cpu:wasm32"],
    visibility = ["//web/worker:__pkg__"],
    deps = [
        ":pattern",
        "@prefix//:highway",
    ],
    alwayslink = True,
)
