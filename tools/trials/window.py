"""Resumes copies of a run with a replay window of one size, and of ten times that."""

import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tools.trials.run import Run, require, trial_parser


@dataclass
class Cost:
    positions: int
    megabytes: float
    cpu_seconds: float


def cost_of_resuming(program: str, original: Path, positions: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(original, Path(folder) / "run")
        keys = [f"window.min_positions={positions}", f"window.max_positions={positions}"]
        flags = [f"--set={key}" for key in [*keys, "rating.cpu_share=0"]]
        run = Run(program, copy, [str(copy / "config.yaml"), *flags])
        command = run.command("--threads", 1, "--until", f"games={run.metrics()[-1]['games'] + 1}")
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        require(process.returncode == 0, f"{original} did not resume")
        held = run.metrics()[-1]["window"]
        require(held >= positions, f"{original} has only {held} positions")
        return Cost(held, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)


def main() -> None:
    parser = trial_parser(__doc__)
    parser.add_argument("run", type=Path, help="one that was stopped, with enough games")
    parser.add_argument("--positions", type=int, default=200_000)
    flags = parser.parse_args()
    usual = cost_of_resuming(flags.program, flags.run, flags.positions)
    tenfold = cost_of_resuming(flags.program, flags.run, 10 * flags.positions)
    for cost in [usual, tenfold]:
        print(
            f"{cost.positions:9} positions {cost.megabytes:6.0f} MB {cost.cpu_seconds:6.2f} CPU-s"
        )
    memory, time = tenfold.megabytes / usual.megabytes, tenfold.cpu_seconds / usual.cpu_seconds
    print(f"That is {memory:.2f} times the memory, and {time:.2f} times the time.")
    require(max(memory, time) <= 10, "the cost grows faster than the window")


if __name__ == "__main__":
    main()
