load("//tools/third_party:embed.bzl", "embedded_files")

embedded_files(
    name = "shipped_models",
    srcs = glob(["*.safetensors"]),
    visibility = [
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
)
