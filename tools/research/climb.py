#!/usr/bin/env python3
"""Plays models against one of them at equal time, and charts their strength against their training.

Run it again to resume, or with more models or pairs to extend.
"""

import argparse
import math
from pathlib import Path
from typing import NamedTuple

from program import ninuki, table

WIDTH, HEIGHT = 760, 400
LEFT, RIGHT, TOP, BOTTOM = 64, 720, 48, 350
ELO_STEP = 100
INK = "#0072b2"


class Stage(NamedTuple):
    minutes: float
    elo: float = 0
    low: float = 0
    high: float = 0


def trained_model(word: str) -> tuple[float, str]:
    minutes, _, model = word.partition("=")
    if not model or not 0 < float(minutes) < math.inf:
        raise ValueError(word)
    return float(minutes), model


def chart(stages: list[Stage], title: str) -> str:
    """The time axis is logarithmic, and the stages are in its order."""
    first, last = stages[0].minutes, stages[-1].minutes
    floor = ELO_STEP * math.floor(min(stage.low for stage in stages) / ELO_STEP)
    ceiling = ELO_STEP * math.ceil(max(stage.high for stage in stages) / ELO_STEP)

    def x(minutes: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * math.log(minutes / first, last / first))

    def y(elo: float) -> int:
        return round(BOTTOM + (TOP - BOTTOM) * (elo - floor) / (ceiling - floor))

    line = " ".join(f"{x(stage.minutes)},{y(stage.elo)}" for stage in stages)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="12" fill="#222" '
        'text-anchor="middle">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{WIDTH // 2}" y="26" font-size="15" font-weight="bold">{title}</text>',
        f'<text x="{WIDTH // 2}" y="{BOTTOM + 38}">CPU minutes of training</text>',
    ]
    for elo in range(floor, ceiling + 1, ELO_STEP):
        parts.append(f'<path d="M{LEFT} {y(elo)}H{RIGHT}" stroke="#e4e4e4"/>')
        parts.append(f'<text x="{LEFT - 12}" y="{y(elo) + 4}" text-anchor="end">{elo}</text>')
    parts.append(f'<polyline points="{line}" fill="none" stroke="{INK}" stroke-width="2"/>')
    for stage in stages:
        at = x(stage.minutes)
        parts.append(f'<path d="M{at} {y(stage.low)}V{y(stage.high)}" stroke="{INK}"/>')
        parts.append(f'<circle cx="{at}" cy="{y(stage.elo)}" r="4" fill="{INK}"/>')
        parts.append(f'<text x="{at}" y="{BOTTOM + 18}">{stage.minutes:g}</text>')
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zero", type=trained_model, help="CPU_MINUTES=MODEL, which the others play")
    parser.add_argument("others", type=trained_model, nargs="+", help="CPU_MINUTES=MODEL")
    parser.add_argument("--openings", default="openings/ninuki.txt")
    parser.add_argument("--seconds", type=float, default=0.01, help="for each move (0.01)")
    parser.add_argument("--pairs", type=int, default=100, help="in each match (100)")
    parser.add_argument("--threads", type=int, default=2, help="games at once (2)")
    parser.add_argument("--folder", type=Path, default="matches/climb", help="for games and chart")
    options = parser.parse_args()
    zero_minutes, zero = options.zero
    if len({zero_minutes, *dict(options.others)}) <= len(options.others):
        parser.error("two models have the same minutes")
    flags = [f"--{key}={vars(options)[key]}" for key in ["openings", "seconds", "pairs", "threads"]]
    stages = [Stage(zero_minutes)]
    for minutes, model in options.others:
        found = ninuki("match", model, zero, *flags, "--out", options.folder / f"{minutes:g}")[0]
        stages.append(Stage(minutes, found["elo"], found["elo_low"], found["elo_high"]))
    stages.sort()
    title = f"Elo against the {zero_minutes:g}-minute model, at {options.seconds:g} s a move"
    (options.folder / "climb.svg").write_text(chart(stages, title))
    rows = (
        [f"{one.minutes:g}", f"{one.elo:+.0f} ({one.low:+.0f} to {one.high:+.0f})"]
        for one in stages
        if one.minutes != zero_minutes
    )
    print(table(["CPU-minutes", "Elo (95% interval)"], rows))


if __name__ == "__main__":
    main()
