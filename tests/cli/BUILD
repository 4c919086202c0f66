exports_files(
    [
        "program.py",
        "run_python.sh",
    ],
    visibility = ["//tests/python:__pkg__"],
)

# These drive the built program as a user would.
[
    # buildifier: disable=native-sh-test
    sh_test(
        name = file.removesuffix("_test.py"),
        size = "medium",
        srcs = ["run_python.sh"],
        args = [
            "$(rootpath @prefix//:python)",
            "$(rootpath {})".format(file),
        ],
        data = [
            file,
            "program.py",
            "//cli:ninuki",
            "//cli:ninuki-engine",
            "//examples:evaluate",
            "//examples:evaluate.py",
            "//tests/data",
            "//tools/trials",
            "@prefix//:python",
        ],
        env_inherit = [
            "NINUKI_PENTE_GAMES",
            "NINUKI_PROOF_KILLS",
        ],
        # The sandbox would hide that file, and reap the very processes that a test looks for.
        tags = ["no-sandbox"],
    )
    for file in glob(["*_test.py"])
]
