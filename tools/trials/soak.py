"""Watches a run's memory and disk, and checks that both level off.

The config must limit the window and the games kept, to what a third of the time can fill.
"""

import argparse
import contextlib
import subprocess
import time
from pathlib import Path

from tools.trials.run import Run, require, trial_parser

# The last third's peak against the middle third's. Steady growth from nothing would give 1.5.
MOST_GROWTH = 1.1


def resident_bytes(pid: int) -> int:
    fields = dict(
        line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines()
    )
    return 1024 * int(fields.get("VmRSS", "0").split()[0])


def disk_bytes(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        with contextlib.suppress(FileNotFoundError):
            total += path.stat().st_size
    return total


def peaks_by_thirds(samples: list[int]) -> list[int]:
    third = len(samples) // 3
    return [max(samples[:third]), max(samples[third : 2 * third]), max(samples[2 * third :])]


def soak(run: Run, minutes: float) -> dict[str, list[int]]:
    memory, disk = [], []
    with subprocess.Popen(run.command("--minutes", minutes), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            memory.append(resident_bytes(process.pid))
            disk.append(disk_bytes(run.folder))
            time.sleep(minutes / 10)
    require(process.returncode == 0, "the run failed")
    return {"memory": peaks_by_thirds(memory), "disk": peaks_by_thirds(disk)}


def main() -> None:
    parser = trial_parser(__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("run", type=Path, help="the run's folder")
    parser.add_argument("config", nargs=argparse.REMAINDER, help="CONFIG, and any flags of train")
    flags = parser.parse_args()
    peaks = soak(Run(flags.program, flags.run, flags.config), flags.minutes)
    for name, thirds in peaks.items():
        print(f"Peak {name} in each third, in MB:", *(f"{peak / 2**20:.1f}" for peak in thirds))
    for name, (_, middle, last) in peaks.items():
        require(last <= MOST_GROWTH * middle, f"the {name} has not levelled off")


if __name__ == "__main__":
    main()
