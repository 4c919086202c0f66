load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = [
    "//benchmarks:__pkg__",
    "//cli:__pkg__",
    "//tests:__subpackages__",
    "//web:__pkg__",
])

LOOP = [
    "benchmark.*",
    "fit.*",
    "learner.*",
    "trainer.*",
]

# A run's config, files, samples and ratings. It needs no LibTorch.
cc_library(
    name = "run",
    srcs = glob(
        ["*.cc"],
        exclude = LOOP,
    ),
    hdrs = glob(
        ["*.h"],
        exclude = LOOP,
    ),
    deps = [
        "//arena",
        "//base",
        "//core",
        "//mcts",
        "//nn:evaluator",
        "//nn:kernels",
        "//nn:model",
        "//selfplay",
    ],
)

cc_library(
    name = "trainer",
    srcs = [
        "benchmark.cc",
        "fit.cc",
        "learner.cc",
        "trainer.cc",
    ],
    hdrs = [
        "benchmark.h",
        "fit.h",
        "learner.h",
        "trainer.h",
    ],
    deps = [
        ":run",
        "//base",
        "//broker",
        "//mcts",
        "//nn:model",
        "//nn:network",
        "//nn/torch",
        "//selfplay",
        "@prefix//:torch",
    ],
)
