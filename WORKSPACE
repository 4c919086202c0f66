workspace(name = "ninuki")

load("//third_party:prefix.bzl", "conda_prefix")

local_repository(
    name = "rules_cc",
    path = "third_party/rules_cc",
)

conda_prefix(
    name = "prefix",
    build_file = "//third_party:prefix.BUILD",
)
