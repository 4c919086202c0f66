"""PROGRAM PREFIX OUT: makes OUT/conda a channel that holds the trainer and the Python module.

The recipe is made from what the program was linked with, so it cannot drift from the toolchain.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.release.linkage import (
    Package,
    copy_licences,
    copy_relocated,
    libraries_of,
    our_version,
    owners_of,
)
from tools.release.python_package import OLDEST_PYTHON, write_package

# These stay compatible with what older versions built.
STABLE_FOR_GOOD = {"libgcc", "libstdcxx", "libsqlite", "tbb"}


def requirement_on(package: Package) -> str:
    major, minor = package.version.split(".")[:2]
    versions = f">={major}.{minor}"
    if package.name not in STABLE_FOR_GOOD:
        versions += f",<{major}.{int(minor) + 1}.0a0"
    # LibTorch's variant, such as cpu_mkl, leads its build string.
    variant = f" {package.build.rsplit('_', 2)[0]}*" if package.name == "libtorch" else ""
    return f"{package.name} {versions}{variant}"


def recipe_for(program: Path, prefix: Path, files: Path) -> object:
    needed = [requirement_on(owner) for owner in owners_of(libraries_of(program, prefix), prefix)]
    return {
        "package": {"name": "ninuki", "version": our_version()},
        "source": {"path": str(files), "use_gitignore": False},
        "build": {
            "script": 'cp -r bin share "$PREFIX" && cp -r ninuki "$SP_DIR"',
            "python": {"version_independent": True},
        },
        "requirements": {
            "host": [f"python {OLDEST_PYTHON}.*"],
            "run": ["__glibc >=2.34", f"python >={OLDEST_PYTHON}", "python-gil", "numpy", *needed],
            "ignore_run_exports": {"from_package": ["python"]},
        },
        "about": {"summary": "A self-play trainer for Ninuki-renju and Pente"},
    }


def main() -> None:
    program, prefix, out = map(Path, sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        files, recipe = Path(scratch) / "files", Path(scratch) / "recipe/recipe.yaml"
        copy_relocated(program, files / "bin/ninuki", "../lib")
        write_package(files / "ninuki", "../../..")
        shared = files / "share/ninuki"
        copy_licences([], prefix, shared / "licences")
        shutil.copyfile("README.md", shared / "README.md")
        for folder in ["docs", "configs", "openings"]:
            shutil.copytree(folder, shared / folder, ignore=shutil.ignore_patterns("BUILD", "*.h"))
        recipe.parent.mkdir()
        recipe.write_text(json.dumps(recipe_for(program, prefix, files)))  # JSON is YAML too.
        command = ["rattler-build", "build", "--no-include-recipe", "--test", "skip"]
        command += ["--channel", "conda-forge"]
        command += ["--recipe", str(recipe), "--output-dir", str(out / "conda")]
        subprocess.run(command, stdout=sys.stderr, check=True)
    print(max(out.glob("conda/linux-64/ninuki-*.conda"), key=lambda path: path.stat().st_mtime))


if __name__ == "__main__":
    main()
