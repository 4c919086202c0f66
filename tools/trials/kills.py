"""Kills a run with SIGKILL at seeded moments, and checks what is left after each."""

import random
import signal
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from tools.trials.run import COUNTERS, SMOKE, Run, require, trial_parser

LIVES_OF_A_RUN = 20
EARLY_LIVES = 4
# Each is there only while its save is under way.
SAVES = ["checkpoint-next.safetensors.part", "checkpoint-next.safetensors", "models/*.part"]
Process = subprocess.Popen[bytes]


def spin_until(process: Process, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 300
    while process.poll() is None and not condition():
        require(time.monotonic() < deadline, "the run hangs")
        time.sleep(0.0001)


def wait_for_moment(run: Run, process: Process, life: int, moments: random.Random) -> None:
    if life < EARLY_LIVES:
        sign = ["config.yaml.part", "config.yaml", "checkpoint.safetensors", "games"][life]
        spin_until(process, lambda: any(run.folder.glob(sign)) or (run.folder / "games").exists())
        time.sleep(moments.uniform(0, 0.001))
    elif life % 4 == 0:
        time.sleep(moments.uniform(0, 0.8))  # While it starts, recovers and refills its window.
    else:
        log = run.folder / "metrics.jsonl"
        size = log.stat().st_size if log.exists() else 0
        spin_until(process, lambda: log.exists() and log.stat().st_size > size + 600)
        time.sleep(moments.uniform(0, 0.2))
        if life % 2 == 1:
            sign, patience = moments.choice(SAVES), time.monotonic() + 2
            spin_until(process, lambda: any(run.folder.glob(sign)) or time.monotonic() > patience)


def kill_once(run: Run, life: int, moments: random.Random) -> str:
    """Returns when the kill came, as the files show it."""
    frames, counters = run.frames(), run.checkpoint_counters()
    started = time.time()
    command = run.command("--minutes", 10)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            wait_for_moment(run, process, life, moments)
        finally:
            process.kill()
        said = process.communicate()[1].decode()
    require(process.returncode == -signal.SIGKILL, f"it did not resume: {said}")
    require("going back" not in said and "missing" not in said, f"a kill did damage: {said}")
    require(run.frames()[: len(frames)] == frames, "stored games were lost")
    now = run.checkpoint_counters()
    require(all(now[key] >= counters[key] for key in COUNTERS), f"{counters} went back to {now}")
    require(run.stored_games() >= now["games"], "the checkpoint counts games that are not stored")

    halves = [*run.folder.rglob("*.part"), *run.folder.glob(SAVES[1])]
    if any(path.stat().st_mtime >= started for path in halves):
        return "during a save"
    return "before the first step" if now["steps"] == 0 else "at other times"


def kill_trial(program: str, folder: Path, kills: int, seed: int) -> Counter[str]:
    moments = random.Random(seed)
    seen: Counter[str] = Counter()
    for first in range(0, kills, LIVES_OF_A_RUN):
        run = Run(program, folder / f"run-{first}", SMOKE)
        for life in range(min(LIVES_OF_A_RUN, kills - first)):
            seen[kill_once(run, life, moments)] += 1
        run.require_that_it_goes_on()
    return seen


def main() -> None:
    parser = trial_parser(__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        seen = kill_trial(flags.program, Path(folder), flags.kills, flags.seed)
    print(f"Nothing was lost in {flags.kills} kills:", dict(seen))


if __name__ == "__main__":
    main()
