load("@rules_cc//cc:defs.bzl", "cc_library")
load("//third_party:embed.bzl", "embedded_files")

embedded_files(
    name = "page_files",
    srcs = glob(
        ["pages/*"],
        exclude = ["pages/*.ts"],
    ),
)

cc_library(
    name = "web",
    srcs = glob(["*.cc"]),
    hdrs = glob(
        ["*.h"],
        exclude = ["page_files.h"],
    ),
    visibility = ["//cli:__pkg__"],
    deps = [
        ":page_files",
        "//arena",
        "//base",
        "//book",
        "//core",
        "//mcts",
        "//nn:network",
        "//selfplay",
        "//training:run",
        "@prefix//:httplib",
    ],
)
