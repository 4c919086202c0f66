# Each folder has a BUILD file of its own; docs/architecture.md says which may use which.

alias(
    name = "program",
    actual = "//cli:ninuki",
)
