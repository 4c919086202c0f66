workspace(name = "ninuki")

load("//tools/cross:toolchains.bzl", "cross_toolchains")
load("//tools/third_party:prefix.bzl", "conda_prefix")

local_repository(
    name = "rules_cc",
    path = "tools/third_party/rules_cc",
)

conda_prefix(
    name = "prefix",
    build_file = "//tools/third_party:prefix.BUILD",
)

cross_toolchains(name = "cross")
