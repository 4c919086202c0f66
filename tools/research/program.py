"""Runs ninuki for the studies in this folder, and lays their results out in Markdown."""

import json
import os
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

PROGRAM = os.environ.get("NINUKI_PROGRAM", str(Path(__file__).resolve().parents[2] / "ninuki"))

Json = dict[str, Any]


def ninuki(*words: object, lines: Iterable[str] | None = None) -> list[Json]:
    """What a command prints with --json. `lines` go to its --lines."""
    command = [PROGRAM, *map(str, words), "--json"]
    text = ""
    if lines is not None:
        command += ["--lines", "-"]
        text = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise SystemExit(done.returncode)
    return [json.loads(line) for line in done.stdout.splitlines()]


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
