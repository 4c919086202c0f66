#!/usr/bin/env python3
"""Plays each step of the ladder against the next, and prints the table of docs/pages.md."""

import argparse
import math

from program import Json, ninuki, table

ANCHOR = 8  # The step that also plays `classic`.
SEARCHES_LONG_FROM = 17


def gap(upper: str, lower: str, pairs: int) -> tuple[float, float]:
    """In Elo, with half of its 95% interval."""
    flags = ["--pairs", pairs, "--openings", "openings/ninuki.txt"]
    found: Json = ninuki("match", upper, lower, *flags)[0]
    return found["elo"], (found["elo_high"] - found["elo_low"]) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--top", type=int, default=19, help="the last step to rate (19)")
    top = parser.parse_args().top
    gaps = {
        step: gap(f"step:{step}", f"step:{step - 1}", 200 if step < SEARCHES_LONG_FROM else 40)
        for step in range(2, top + 1)
    }
    anchor = gap(f"step:{ANCHOR}", "classic", 200)
    rows = []
    for step in range(1, top + 1):
        between = [gaps[one + 1] for one in range(min(step, ANCHOR), max(step, ANCHOR))]
        elo = anchor[0] + math.copysign(1, step - ANCHOR) * sum(size for size, _ in between)
        reach = math.hypot(anchor[1], *(half for _, half in between))
        rise = "{:+.0f} ± {:.0f}".format(*gaps[step]) if step in gaps else ""
        rows.append([step, f"{elo:+.0f} ± {reach:.0f}", rise])
    print(table(["Step", "Elo", "Above the step before"], rows))


if __name__ == "__main__":
    main()
