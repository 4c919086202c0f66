#!/usr/bin/env python3
"""Plays random openings out, and sets the results against what `analyze` said of them."""

import argparse
import random
from concurrent.futures import ThreadPoolExecutor

from engine import Engine
from points import point
from program import PROGRAM, ninuki, table

REACH = 3
NEAR = [point(x, y) for x in range(-REACH, REACH + 1) for y in range(-REACH, REACH + 1) if x or y]
COLORS = ["black", "white"]
# The shape of calibration.cc's curve is from the games of lower seeds, so those cannot judge it.
FIRST_SEED = 300


def set_opening(engine: Engine, dice: random.Random) -> list[str]:
    engine.ask("clear_board")
    moves: list[str] = []
    stones = dice.randint(3, 6)
    while len(moves) < stones:
        move = dice.choice(NEAR) if moves else "K10"
        if engine.ask(f"play {COLORS[len(moves) % 2]} {move}") is not None:
            moves.append(move)
    return moves


def said_and_scored(engine: Engine, seed: int, flags: list[str]) -> tuple[float, float]:
    """For the favourite."""
    moves = set_opening(engine, random.Random(seed))
    said = ninuki("analyze", "--moves", " ".join(moves), *flags)[0]["win_rate"]
    favourite = COLORS[(len(moves) + (said < 0.5)) % 2]
    turn = len(moves)
    while (score := engine.ask("final_score")) is None:
        if engine.ask(f"genmove {COLORS[turn % 2]}") is None:
            raise SystemExit(f"the engine gave no move in the game from {' '.join(moves)}")
        turn += 1
    return max(said, 1 - said), 0.5 if score == "0" else float(score[0].lower() == favourite[0])


def row_of(name: str, games: list[tuple[float, float]]) -> list[object]:
    said, scored = (sum(column) / len(games) for column in zip(*games, strict=True))
    return [name, len(games), f"{said:.1%}", f"{scored:.1%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="each from its own opening (300)")
    parser.add_argument("--visits", type=int, default=3000, help="for each move (3000)")
    parser.add_argument("--threads", type=int, default=2, help="games at once (2)")
    options = parser.parse_args()
    flags = ["--visits", str(options.visits), "--threads", "1"]

    def play(first: int) -> list[tuple[float, float]]:
        engine = Engine([PROGRAM, "gtp", *flags])
        seeds = range(FIRST_SEED + first, FIRST_SEED + options.games, options.threads)
        return [said_and_scored(engine, seed, flags) for seed in seeds]

    with ThreadPoolExecutor(options.threads) as pool:
        games = [game for share in pool.map(play, range(options.threads)) for game in share]
    rows = [
        row_of(f"{10 * tenth} to {10 * tenth + 10}%", band)
        for tenth in range(5, 10)
        if (band := [game for game in games if min(9, int(10 * game[0])) == tenth])
    ]
    print(table(["The favourite", "Games", "Said", "Scored"], [*rows, row_of("All", games)]))


if __name__ == "__main__":
    main()
