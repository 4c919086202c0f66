#!/usr/bin/env python3
"""What `prove` and `solve` each prove in the same time, on one thread, in a file of games."""

import argparse
import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from program import ninuki, table

Prover = Callable[[list[str], float], bool]


def solves(moves: list[str], seconds: float) -> bool:
    flags = ["--seconds", seconds, "--threads", 1]
    return bool(ninuki("solve", "--moves", " ".join(moves), *flags)[0]["proof"])


def proves(moves: list[str], seconds: float) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--minutes", seconds / 60, "--threads", 1]
        found = ninuki("prove", Path(folder) / "store", "--moves", " ".join(moves), *flags)[0]
    return bool(found["winner"] == ["black", "white"][len(moves) % 2])


def winners_turns(game: str) -> list[list[str]]:
    """The last first."""
    record = json.loads(game)
    moves = record["moves"].split()
    turns = range(["black", "white"].index(record["result"]), len(moves), 2)
    return [moves[:plies] for plies in reversed(turns)]


def reach(prover: Prover, game: str) -> int:
    """How many moves before the end it has proved the win from then on, with a second for each."""
    length = proved_at = len(json.loads(game)["moves"].split())
    for moves in winners_turns(game):
        if not prover(moves, 1):
            break
        proved_at = len(moves)
    return length - proved_at


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a match's games.jsonl")
    parser.add_argument("--positions", type=int, default=200, help="each gets 10 s (200)")
    arguments = parser.parse_args()
    games = [game for game in arguments.games.read_text().splitlines() if '"draw"' not in game]
    # One from each game, of the winner's last ten turns.
    turns = [winners_turns(game)[:10] for game in games[: arguments.positions]]
    positions = [own[number % len(own)] for number, own in enumerate(turns)]
    rows = (
        [
            name,
            sum(prover(moves, 10) for moves in positions),
            sum(reach(prover, game) for game in games[:20]) / 20,
        ]
        for name, prover in [("`solve`", solves), ("`prove`", proves)]
    )
    print(table(["", f"Wins of {len(positions)}, in 10 s", "Moves before the end, in 1 s"], rows))


if __name__ == "__main__":
    main()
