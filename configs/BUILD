load("//tools/third_party:embed.bzl", "embedded_files")

embedded_files(
    name = "shipped_configs",
    srcs = glob(["*.yaml"]),
    visibility = [
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
)
