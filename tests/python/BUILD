# These use the module as a user would. tools/trials/install runs them again on the wheel, with
# installed_test.py, which needs PyTorch and TensorBoard.
[
    # buildifier: disable=native-sh-test
    sh_test(
        name = file.removesuffix("_test.py"),
        size = "medium",
        srcs = ["//tests/cli:run_python.sh"],
        args = [
            "$(rootpath @prefix//:python)",
            "$(rootpath {})".format(file),
        ],
        data = [
            file,
            "//cli:ninuki",
            "//python:ninuki.abi3.so",
            "//tests/cli:program.py",
            "//tests/data",
            "@prefix//:python",
        ],
    )
    for file in glob(
        ["*_test.py"],
        exclude = ["installed_test.py"],
    )
]
