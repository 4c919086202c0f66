load("@rules_cc//cc:defs.bzl", "cc_binary")

package(default_visibility = ["//tests:__subpackages__"])

exports_files(["evaluate.py"])

# It uses only the public libraries, as any outside program would.
cc_binary(
    name = "evaluate",
    srcs = ["evaluate.cc"],
    deps = [
        "//core",
        "//nn:evaluator",
        "//nn:model",
        "//nn:network",
    ],
)
