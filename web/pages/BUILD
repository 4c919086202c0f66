load("//tools/third_party:embed.bzl", "embedded_files")

# The pages, built into the program.
embedded_files(
    name = "page_files",
    srcs = glob([
        "**/*.css",
        "**/*.js",
        "**/*.jsonl",
        "*.html",
        "*.svg",
    ]),
    visibility = ["//web/server:__pkg__"],
)
