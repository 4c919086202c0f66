# The machines that we build for from another: a browser, and Linux on Arm.

platform(
    name = "wasm32",
    constraint_values = ["@platforms//cpu:wasm32"],
)

platform(
    name = "aarch64",
    constraint_values = [
        "@platforms//cpu:aarch64",
        "@platforms//os:linux",
    ],
)
