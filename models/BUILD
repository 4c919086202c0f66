load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:embed.bzl", "embedded_files")

embedded_files(
    name = "shipped_models",
    srcs = glob(["*.safetensors"]),
)

# Which of them to use for some rules.
cc_library(
    name = "models",
    srcs = ["shipped.cc"],
    hdrs = ["shipped.h"],
    visibility = [
        "//cli:__subpackages__",
        "//python:__pkg__",
        "//tests:__subpackages__",
        "//web/worker:__pkg__",
    ],
    deps = [
        ":shipped_models",
        "//nn/model",
    ],
)
