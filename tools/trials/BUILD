# The tests run short versions of these.
filegroup(
    name = "trials",
    srcs = glob(["*.py"]),
    visibility = ["//tests:__subpackages__"],
)
