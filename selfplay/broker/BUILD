load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/third_party:unity.bzl", "unity")

# Both ends of Valkey: the learner's or the prover's, and the workers'.
cc_library(
    name = "broker",
    srcs = unity(
        name = "broker",
        srcs = [
            "address.cc",
            "connection.cc",
            "intake.cc",
            "learner_endpoint.cc",
            "ledger.cc",
            "link.cc",
            "outbox.cc",
            "proof_protocol.cc",
            "proof_worker.cc",
            "protocol.cc",
            "prover_endpoint.cc",
            "worker.cc",
            "worker_endpoint.cc",
        ],
    ),
    hdrs = [
        "address.h",
        "connection.h",
        "intake.h",
        "learner_endpoint.h",
        "ledger.h",
        "link.h",
        "outbox.h",
        "proof_protocol.h",
        "proof_worker.h",
        "protocol.h",
        "prover_endpoint.h",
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
        "//solver/prover",
        "@prefix//:hiredis",
    ],
)
