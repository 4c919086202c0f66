load("@rules_cc//cc:defs.bzl", "cc_library")

# Both ends of Valkey: the learner's and the workers'.
cc_library(
    name = "broker",
    srcs = [
        "address.cc",
        "connection.cc",
        "intake.cc",
        "learner_endpoint.cc",
        "ledger.cc",
        "link.cc",
        "outbox.cc",
        "protocol.cc",
        "worker.cc",
        "worker_endpoint.cc",
    ],
    hdrs = [
        "address.h",
        "connection.h",
        "intake.h",
        "learner_endpoint.h",
        "ledger.h",
        "link.h",
        "outbox.h",
        "protocol.h",
        "worker.h",
        "worker_endpoint.h",
    ],
    visibility = [
        "//cli:__subpackages__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
        "//training:__subpackages__",
    ],
    deps = [
        "//base",
        "//base:parallel",
        "//core:rules",
        "//nn:network",
        "//selfplay",
        "@prefix//:hiredis",
    ],
)
