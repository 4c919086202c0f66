"""PROGRAM ENGINE_JS PREFIX OUT: writes the static site, with the shipped books."""

import json
import os
import shutil
import sys
from pathlib import Path

from tools.release.linkage import output_of, packages_in

COMPILED_IN = ["eigen", "libhwy", "nlohmann_json", "xxhash"]


def copy_licences(prefix: Path, folder: Path) -> None:
    emscripten = packages_in(Path(os.environ["NINUKI_EMSCRIPTEN"]))
    for package in packages_in(prefix) + emscripten:
        if package.name in [*COMPILED_IN, "emscripten"]:
            shutil.copytree(package.unpacked / "info/licenses", folder / package.name)


def main() -> None:
    program, engine, prefix, out = map(Path, sys.argv[1:])
    site = out / "site"
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree("web/pages", site, ignore=shutil.ignore_patterns("BUILD", "*.h", "*.d.ts"))
    # The two builds have the same imports and exports, so one script loads either.
    for built in [engine, engine.with_suffix(".wasm"), engine.with_name("relaxed.wasm")]:
        shutil.copyfile(built, site / "engine" / built.name)
    index = site / "index.html"
    index.write_text(index.read_text().replace("<html ", '<html data-engine="worker" '))
    (site / "site.json").write_text(json.dumps({"rules": "ninuki", "book": None}))
    # offline.js keeps these and one build at the first visit, and a book when it is asked for.
    kept = [path for path in site.rglob("*") if path.is_file() and path.suffix != ".wasm"]
    files = sorted(str(path.relative_to(site)) for path in kept)
    (site / "files.json").write_text(json.dumps(["./", *files]))
    for book in sorted(Path("books").glob("*.book")):
        export = ["book", "export", "shipped", "--rules", book.stem, "--to", "site", "--out", site]
        output_of(program, *export)
    copy_licences(prefix, site / "licences")
    print(site)


if __name__ == "__main__":
    main()
