"""Checks what Bazel and the linker do not: that a room declares every room that it includes, and
that no two headers define a type of the same name."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path


def listed(rule: str, attribute: str) -> list[str]:
    found = re.search(rf"(?ms)^    {attribute} = (.*?)(?=^    \w|\Z)", rule)
    return re.findall(r'"([^"]*)"', found[1]) if found else []


def faults() -> Iterator[str]:
    owners, rooms, definers = defaultdict(set), [], defaultdict(set)
    for build in sorted([*Path().glob("*/BUILD"), *Path().glob("*/*/BUILD")]):
        folder = build.parent
        if folder.parts[0].startswith(("bazel-", "examples", "tests")):
            continue
        for name, rule in re.findall(
            r'(?ms)^cc_\w+\(\n    name = "(.*?)",(.*?)^\)', build.read_text()
        ):
            sources = listed(rule, "srcs") + listed(rule, "hdrs")
            files = [folder / file for file in sources if file.endswith((".cc", ".h"))]
            full = [f"//{folder}{dep}" if dep[0] == ":" else dep for dep in listed(rule, "deps")]
            deps = {dep if ":" in dep else f"{dep}:{Path(dep).name}" for dep in full}
            for file in files:
                owners[file].add(f"//{folder}:{name}")
            rooms.append((files, deps | {f"//{folder}:{name}"}))
    for files, deps in rooms:
        for file in files:
            for header in re.findall(r'(?m)^#include "(.*)"', file.read_text()):
                if (owner := owners[Path(header)]) and not owner & deps:
                    yield f"{file}: it includes {header}; add {min(owner)} to its deps"
            if file.suffix == ".h":
                for name in re.findall(r"(?m)^(?:struct|class) (\w+) [:{]", file.read_text()):
                    definers[name].add(str(file))
    for name, where in definers.items():
        if len(where) > 1:
            yield f"{name} is defined in {sorted(where)}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
