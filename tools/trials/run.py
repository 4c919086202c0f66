"""A run folder as the trials see it: through the program, and by reading its files directly."""

import argparse
import json
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

COUNTERS = ["generation", "seconds", "cpu_seconds", "games", "positions", "steps"]
# Small and quick, so that a second holds many saves.
SMOKE = ["smoke", "--set", "run.generation_positions=400"]
FRAME_HEADER = struct.Struct("<8sIIIIQQ")


def require(holds: object, claim: str) -> None:
    if not holds:
        raise AssertionError(claim)


def trial_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    launcher = Path(__file__).resolve().parents[2] / "ninuki"
    parser.add_argument("--program", default=str(launcher), help="default: this checkout's")
    return parser


@dataclass
class Run:
    program: str
    folder: Path
    config: list[str]  # CONFIG, and any flags.

    def command(self, *flags: object) -> list[str]:
        return [self.program, "train", *self.config, "--run", str(self.folder), *map(str, flags)]

    def ask(self, *words: object) -> Any:
        command = [self.program, *map(str, words), "--json"]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

    def metrics(self) -> list[Any]:
        """The whole lines."""
        path = self.folder / "metrics.jsonl"
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        return [json.loads(line) for line in lines]

    def checkpoint_counters(self) -> dict[str, float]:
        """Those that a resumed run would start from."""
        for name in ["checkpoint", "checkpoint-previous"]:
            if (path := self.folder / f"{name}.safetensors").exists():
                data = path.read_bytes()
                header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])
                line = json.loads(header["__metadata__"]["metrics"] or "{}")
                return {key: line.get(key, 0) for key in COUNTERS}
        return dict.fromkeys(COUNTERS, 0)

    def frames(self) -> list[tuple[int, int]]:
        """The checksum and the number of games of each whole frame on disk."""
        frames = []
        for path in sorted(self.folder.glob("games/*.games")):
            data, end = path.read_bytes(), 0
            while end + FRAME_HEADER.size <= len(data):
                _, _, games, _, size, checksum, _ = FRAME_HEADER.unpack_from(data, end)
                end += FRAME_HEADER.size + size
                if end <= len(data):
                    frames.append((checksum, games))
        return frames

    def stored_games(self) -> int:
        return sum(games for _, games in self.frames())

    def require_that_it_goes_on(self) -> None:
        """Resumes it, and checks its whole history against its games."""
        frames, before = self.frames(), self.checkpoint_counters()
        goal = f"games={self.stored_games() + 100}"
        done = subprocess.run(self.command("--until", goal), capture_output=True, text=True)
        require(done.returncode == 0, f"it did not resume: {done.stderr}")
        require(self.frames()[: len(frames)] == frames, "stored games were lost")
        require(self.checkpoint_counters()["steps"] > before["steps"], "it learned no more")
        lines = self.metrics()
        generations = [line["generation"] for line in lines]
        require(generations == list(range(1, len(lines) + 1)), "a generation is missing or doubled")
        for key in COUNTERS:
            values = [line[key] for line in lines]
            require(values == sorted(values), f"{key} went back")
        stored = self.ask("export", self.folder, "--out", "/dev/null")
        for key in ["games", "positions"]:
            require(stored[key] == lines[-1][key], f"the stored {key} are not those counted")
