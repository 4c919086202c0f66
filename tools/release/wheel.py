"""PREFIX OUT: makes a wheel of the module, with every library that it needs but glibc."""

import hashlib
import sys
import tempfile
from pathlib import Path

from tools.release.linkage import all_libraries_of, copy_licences, copy_relocated, output_of
from tools.release.python_package import MODULE, OLDEST_PYTHON, module_version, write_package

TAG = f"cp{OLDEST_PYTHON.replace('.', '')}-abi3-manylinux_2_34_x86_64"


def private_name(library: Path) -> str:
    """The loader shares libraries by name, and another module may have loaded an older one."""
    return library.name.replace(
        ".so", f"-{hashlib.sha256(library.read_bytes()).hexdigest()[:8]}.so"
    )


def unshare_symbols(binary: Path) -> None:
    """The loader keeps one of each "unique" symbol in a process, whatever the library's name. Our
    libstdc++ would share its locales with PyTorch's, and crash. So they become weak symbols."""
    symbol_bytes, kind_at, unique, weak = 24, 4, 10, 2
    sections = output_of("readelf", "--wide", "--sections", binary)
    start, size = (int(word, 16) for word in sections.partition("DYNSYM")[2].split()[1:3])
    image = bytearray(binary.read_bytes())
    for at in range(start + kind_at, start + size, symbol_bytes):
        if image[at] >> 4 == unique:
            image[at] = weak << 4 | image[at] & 15
    binary.write_bytes(image)


def bundle(libraries: list[Path], binary: Path) -> None:
    copies = {library.name: binary.parent / "lib" / private_name(library) for library in libraries}
    for library in libraries:
        copy_relocated(library, copies[library.name], "")
        output_of("patchelf", "--set-soname", copies[library.name].name, copies[library.name])
    for user in [binary, *copies.values()]:
        unshare_symbols(user)
        for name, copy in copies.items():
            output_of("patchelf", "--replace-needed", name, copy.name, user)


def write_fields(path: Path, fields: dict[str, str]) -> None:
    path.write_text("".join(f"{key}: {value}\n" for key, value in fields.items()))


def main() -> None:
    prefix, out = map(Path, sys.argv[1:])
    version, libraries = module_version(), all_libraries_of(MODULE, prefix)
    with tempfile.TemporaryDirectory() as scratch:
        bundle(libraries, write_package(Path(scratch) / "ninuki", "lib"))
        about = Path(scratch) / f"ninuki-{version}.dist-info"
        copy_licences(libraries, prefix, about / "licenses")
        metadata = {
            "Metadata-Version": "2.1",
            "Name": "ninuki",
            "Version": version,
            "Summary": "Ninuki-renju and Pente: the board, models, search, self-play and matches",
            "Requires-Python": f">={OLDEST_PYTHON}",
            "Requires-Dist": "numpy",
        }
        write_fields(about / "METADATA", metadata)
        layout = {"Wheel-Version": "1.0", "Generator": "ninuki", "Root-Is-Purelib": "false"}
        write_fields(about / "WHEEL", layout | {"Tag": TAG})
        output_of(sys.executable, "-m", "wheel", "pack", scratch, "--dest-dir", out)
    print(out / f"ninuki-{version}-{TAG}.whl")


if __name__ == "__main__":
    main()
