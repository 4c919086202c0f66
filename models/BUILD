load("//third_party:embed.bzl", "embedded_files")

embedded_files(
    name = "shipped_models",
    srcs = glob(["*.safetensors"]),
    visibility = [
        "//cli:__pkg__",
        "//tests:__subpackages__",
    ],
)
