load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")

# The routes as WebAssembly, for the static site.
cc_library(
    name = "worker",
    srcs = [
        "exports.cc",
        "fitting.cc",
        "fitting.h",
    ],
    linkopts = [
        # Above this it runs Binaryen, of which conda-forge pins one that is too old for it.
        "-O1",
        "--no-entry",
        "-sALLOW_MEMORY_GROWTH",
        "-sENVIRONMENT=worker",
        "-sEXPORTED_FUNCTIONS=_malloc,_free",
        "-sEXPORTED_RUNTIME_METHODS=HEAPU8,stringToNewUTF8,UTF8ToString",
        "-sEXPORT_ES6",
        "-sFILESYSTEM=0",
        "-sSTACK_SIZE=4MB",
    ],
    target_compatible_with = ["@platforms//cpu:wasm32"],
    deps = [
        "//analysis/book:page",
        "//analysis/json",
        "//base",
        "//base:parallel",
        "//models",
        "//nn:network",
        "//web/routes:engine",
    ],
    alwayslink = True,
)

# `./package site` builds both. A browser that lacks relaxed SIMD refuses any file that has it.
[
    cc_binary(
        name = name,
        # The linker writes a .wasm file beside it, which a sandbox or a cache would drop.
        tags = [
            "local",
            "no-cache",
        ],
        deps = kernels + [":worker"],
    )
    for name, kernels in {
        "engine.js": [],
        "relaxed.js": ["//nn/pattern:relaxed_simd"],
    }.items()
]
