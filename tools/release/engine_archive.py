"""PROGRAM PREFIX OUT: packs ninuki-engine with every library that it needs but glibc."""

import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from tools.release.linkage import (
    all_libraries_of,
    copy_licences,
    copy_relocated,
    our_version,
    output_of,
)


def ownerless(member: tarfile.TarInfo) -> tarfile.TarInfo:
    mode = 0o755 if member.mode & 0o100 else 0o644
    return member.replace(uid=0, gid=0, uname="", gname="", mode=mode, deep=False)


def main() -> None:
    program, prefix, out = map(Path, sys.argv[1:])
    name = f"ninuki-engine-{our_version()}"
    is_arm = "aarch64" in output_of("patchelf", "--print-interpreter", program)
    archive = out / f"{name}-linux-{'aarch64' if is_arm else 'x86_64'}.tar.gz"
    libraries = all_libraries_of(program, prefix)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        copy_relocated(program, folder / program.name, "lib")
        for library in libraries:
            copy_relocated(library, folder / "lib" / library.name, "")
        copy_licences(libraries, prefix, folder / "licences")
        shutil.copyfile("README.md", folder / "README.md")
        shutil.copytree("docs", folder / "docs")
        with tarfile.open(archive, "w:gz") as packed:
            packed.add(folder, name, filter=ownerless)
    print(archive)


if __name__ == "__main__":
    main()
