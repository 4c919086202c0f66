"""The folder `ninuki` that Python imports, which the wheel and the conda package both hold."""

import sys
from pathlib import Path

from tools.release.linkage import copy_relocated, output_of

MODULE = Path("bazel-bin/python/ninuki.abi3.so")
OLDEST_PYTHON = "3.12"


def module_version() -> str:
    return in_python("import ninuki; print(ninuki.__version__)").strip()


def in_python(code: str, *words: object) -> str:
    found = f"import sys; sys.path.insert(0, {str(MODULE.parent)!r}); {code}"
    return output_of(sys.executable, "-B", "-c", found, *words)


def write_package(folder: Path, library_folder: str) -> Path:
    """With its type stubs. Returns the binary, which looks for libraries in `library_folder`."""
    binary = folder / "__init__.abi3.so"
    copy_relocated(MODULE, binary, library_folder)
    stubs = ["--quiet", "--module", "ninuki", "--output-file", folder / "__init__.pyi"]
    in_python("from nanobind.stubgen import main; main()", *stubs, "-M", folder / "py.typed")
    return binary
