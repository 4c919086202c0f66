"""Trains on small disks until each is full. Run it under `unshare -rm`, so that it may mount."""

import subprocess
import tempfile
from pathlib import Path

from tools.trials.run import SMOKE, Run, require, trial_parser


def fill(program: str, disk: Path, kilobytes: int) -> str:
    """Returns the run's last words."""
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={kilobytes}k", "tmpfs", disk], check=True)
    try:
        run = Run(program, disk / "run", SMOKE)
        done = subprocess.run(run.command("--minutes", 5), capture_output=True, text=True)
        reason = done.stderr.splitlines()[-1]
        require(done.returncode == 1 and "No space left on device" in reason, reason)
        subprocess.run(["mount", "-o", "remount,size=64m", disk], check=True)
        run.require_that_it_goes_on()
        return reason.replace(f"{disk}/", "")
    finally:
        subprocess.run(["umount", disk], check=True)


def main() -> None:
    program = trial_parser(__doc__).parse_args().program
    with tempfile.TemporaryDirectory() as disk:
        for kilobytes in [4, 32, 56, 100, 200, *range(400, 1000, 52)]:
            print(f"{kilobytes:4} KB  {fill(program, Path(disk), kilobytes)}", flush=True)
    print("Each run stopped with the reason, and went on once there was room.")


if __name__ == "__main__":
    main()
