#!/usr/bin/env python3
"""Times `prove` on fixed positions with one thread and two, or with one worker and two.

Run it from the root of the checkout, with nothing else running.
"""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from program import PROGRAM, ninuki, table

SMALL = [f"K10 T19 M10 {line}" for line in ["L10", "L11", "J10", "K11", "L10 K8"]]
REPLY = "K10 L19"
BASE = "proofs/ninuki/T19.proof"


@contextmanager
def helpers(count: int, broker: str | None) -> Iterator[list[object]]:
    """Gives the flags with which `prove` uses so many threads, or workers."""
    if broker is None:
        yield ["--threads", count]
        return
    with ExitStack() as stack:
        for _ in range(count):
            command = [PROGRAM, "worker", "--broker", broker, "--threads", "1"]
            worker = stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL))
            stack.callback(worker.terminate)
        yield ["--threads", 1, "--broker", broker, "--workers-only"]


def seconds_to_prove(line: str, count: int, broker: str | None) -> float:
    base = ["--base", BASE] if line == REPLY else []
    with tempfile.TemporaryDirectory() as folder, helpers(count, broker) as flags:
        start = time.monotonic()
        if not ninuki("prove", Path(folder) / "store", "--moves", line, *base, *flags)[0]["winner"]:
            raise SystemExit(f"{line} was not proved")
        return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--broker", metavar="URL", help="time workers on this Valkey server")
    parser.add_argument("--small", action="store_true", help="leave out the whole reply")
    options = parser.parse_args()
    times = {
        line: [seconds_to_prove(line, count, options.broker) for count in [1, 2]]
        for line in SMALL + ([] if options.small else [REPLY])
    }
    times["All"] = [sum(column) for column in zip(*times.values(), strict=True)]
    rows = (
        [line, f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}"]
        for line, (one, two) in times.items()
    )
    print(table(["Position", "One", "Two", "Gain"], rows))


if __name__ == "__main__":
    main()
