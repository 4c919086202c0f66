#!/usr/bin/env python3
"""Plays from each proved reply with random weights and one visit, and counts Black's wins.

White plays random moves, far moves, or those of another GTP engine, by turns.
"""

import argparse
import random
import shlex
import tempfile
from collections import Counter

from engine import Engine
from points import CENTRE, offsets, point
from program import PROGRAM, ninuki, table
from replies import PROOFS

BOARD = [point(x, y) for x in range(-CENTRE, CENTRE + 1) for y in range(-CENTRE, CENTRE + 1)]
FAR = [name for name in BOARD if max(map(abs, offsets(name))) >= 6]


def black_wins(reply: str, black: Engine, white: Engine | list[str], dice: random.Random) -> bool:
    for engine in [black, white] if isinstance(white, Engine) else [black]:
        for command in ["clear_board", "play black K10", f"play white {reply}"]:
            engine.ask(command)
    while (score := black.ask("final_score")) is None:
        move = black.ask("genmove black")
        if move not in BOARD:
            return False
        if black.ask("final_score") is not None:
            continue
        if isinstance(white, Engine):
            white.ask(f"play black {move}")
            defences = [str(white.ask("genmove white"))]
        else:
            defences = dice.sample(white, len(white))
        if all(black.ask(f"play white {defence}") is None for defence in defences):
            raise SystemExit(f"White has no legal move among {defences}")
    return score.startswith("B")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the command of White's GTP engine")
    parser.add_argument("--games", type=int, default=1000, help="in all (1000)")
    arguments = parser.parse_args()
    replies = sorted(proof.stem for proof in PROOFS.glob("*.proof"))
    whites: list[tuple[str, Engine | list[str]]] = [
        ("The engine", Engine(shlex.split(arguments.engine))),
        ("Random moves", BOARD),
        ("Far moves", FAR),
    ]
    dice = random.Random(1)
    games: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as run:
        ninuki("train", "quick", "--run", run, "--until", "games=0")
        flags = ["--model", f"{run}@0", "--visits", "1", "--proof", str(PROOFS)]
        black = Engine([PROGRAM, "gtp", *flags])
        for number in range(arguments.games):
            name, white = whites[number % len(whites)]
            games[name] += 1
            wins[name] += black_wins(dice.choice(replies), black, white, dice)
    print(table(["White", "Games", "Black's wins"], ([n, games[n], wins[n]] for n in games)))


if __name__ == "__main__":
    main()
