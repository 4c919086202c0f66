"""Trains on from a model that has no stored games, and plays the result against that model."""

import argparse
import subprocess
from pathlib import Path
from typing import Any

from tools.trials.run import Run, require, trial_parser


def warm_start(run: Run, model: str, length: list[str], match: list[str]) -> Any:
    require(not run.folder.exists(), f"{run.folder} is there already")
    subprocess.run(run.command("--init", model, *length), stdout=subprocess.DEVNULL, check=True)
    require(run.metrics()[-1]["steps"] > 0, "it took no step, so the match would show nothing")
    return run.ask("match", run.folder, f"{run.folder}@0", *match)


def main() -> None:
    parser = trial_parser(__doc__)
    parser.add_argument("--model", default="shipped")
    parser.add_argument("--minutes", default="10")
    parser.add_argument("--pairs", default="300")
    parser.add_argument("run", type=Path, help="a new folder")
    parser.add_argument("config", nargs=argparse.REMAINDER, help="CONFIG, and any flags of train")
    flags = parser.parse_args()
    run = Run(flags.program, flags.run, flags.config)
    match = ["--pairs", flags.pairs, "--visits", "200"]
    result = warm_start(run, flags.model, ["--minutes", flags.minutes], match)
    print("Against its start: {elo:+.0f} Elo ({elo_low:+.0f} to {elo_high:+.0f})".format(**result))
    require(result["elo_high"] >= 0, "it is weaker than its start")


if __name__ == "__main__":
    main()
