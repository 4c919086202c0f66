"""What a built program takes from the toolchain's prefix, and how to cut it loose from there."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

# Compiled in from their headers, so no library shows them.
HEADER_PACKAGES = ["cli11", "cpp-httplib", "eigen", "nanobind", "nlohmann_json"]


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    build: str
    licence: str
    files: frozenset[str]
    unpacked: Path  # In the installer's cache.


def output_of(*words: object) -> str:
    command = [str(word) for word in words]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def our_version() -> str:
    return Path("base/version.h").read_text().split('"')[1]


def packages_in(prefix: Path) -> list[Package]:
    records = [json.loads(path.read_text()) for path in sorted(prefix.glob("conda-meta/*.json"))]
    return [
        Package(
            name=record["name"],
            version=record["version"],
            build=record["build"],
            licence=record.get("license", "unknown"),
            files=frozenset(record["files"]),
            unpacked=Path(record["extracted_package_dir"]),
        )
        for record in records
    ]


def libraries_of(binary: Path, prefix: Path) -> list[Path]:
    """Those that it names itself. The others that it names are glibc's."""
    names = output_of("patchelf", "--print-needed", binary).split()
    return [prefix / "lib" / name for name in names if (prefix / "lib" / name).exists()]


def all_libraries_of(program: Path, prefix: Path) -> list[Path]:
    found = [program]
    for binary in found:  # It grows as we go.
        found += [library for library in libraries_of(binary, prefix) if library not in found]
    return found[1:]


def owners_of(libraries: list[Path], prefix: Path) -> list[Package]:
    files = {str(library.resolve().relative_to(prefix.resolve())) for library in libraries}
    return [package for package in packages_in(prefix) if package.files & files]


def copy_relocated(binary: Path, copy: Path, library_folder: str) -> None:
    """The copy looks for its libraries in `library_folder`, from its own folder."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(binary, copy)
    copy.chmod(0o755)
    output_of(os.environ.get("STRIP", "strip"), "--strip-unneeded", copy)
    # An RPATH, unlike a RUNPATH, comes before the user's LD_LIBRARY_PATH.
    output_of("patchelf", "--force-rpath", "--set-rpath", f"$ORIGIN/{library_folder}", copy)


def copy_licences(libraries: list[Path], prefix: Path, folder: Path) -> None:
    """Of those libraries, and of the code that is compiled in."""
    compiled_in = [package for package in packages_in(prefix) if package.name in HEADER_PACKAGES]
    lines = []
    folder.mkdir(parents=True)
    for package in owners_of(libraries, prefix) + compiled_in:
        lines.append(f"{package.name} {package.version}, from conda-forge: {package.licence}\n")
        if (texts := package.unpacked / "info/licenses").is_dir():
            shutil.copytree(texts, folder / package.name)
    (folder / "index.txt").write_text("".join(sorted(lines)))
