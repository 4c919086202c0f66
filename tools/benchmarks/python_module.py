"""PROGRAM: times the installed module against a Python loop, and against that program."""

import json
import random
import subprocess
import sys
import time
from statistics import median

import ninuki

ROUNDS = 7
OPENINGS = ["K10", "K10 L10", "K10 L9 M13"]


def environment_rate(games: int = 256, steps: int = 2000) -> float:
    environment = ninuki.Environment(games)
    start = time.process_time()
    for _ in range(steps):
        environment.step(environment.random_actions())
    return games * steps / (time.process_time() - start)


def loop_rate(steps: int = 50_000) -> float:
    """The same work, a Board at a time."""
    board, chance = ninuki.Board(), random.Random(1)
    start = time.process_time()
    for _ in range(steps):
        board.observation()
        board.play(chance.choice(board.legal_mask().nonzero()[0]))
        if board.result != "ongoing":
            board = ninuki.Board()
    return steps / (time.process_time() - start)


def by_program(program: str, moves: str, visits: int) -> tuple[object, float]:
    words = ["analyze", "--json", "--threads", "1", "--moves", moves, "--visits", str(visits)]
    start = time.perf_counter()
    output = subprocess.run([program, *words], capture_output=True, check=True).stdout
    return json.loads(output), time.perf_counter() - start


def search_ratio(program: str, moves: str, visits: int = 30_000) -> float:
    """The module's speed over the program's. Neither is charged for starting."""
    engine, board = ninuki.Engine(), ninuki.Board(moves=moves)
    engine.analyze(board, visits=1)
    start = time.perf_counter()
    ours = engine.analyze(board, visits=visits)
    seconds = time.perf_counter() - start
    theirs, their_seconds = by_program(program, moves, visits)
    if ours != theirs:
        sys.exit(f"the analyses of {moves} differ")
    return (their_seconds - by_program(program, moves, 1)[1]) / seconds


def main() -> None:
    (program,) = sys.argv[1:]
    rates = [(environment_rate(), loop_rate()) for _ in range(ROUNDS)]
    print(f"Environment: {median(batched for batched, _ in rates):,.0f} steps a second,")
    print(f"  {median(batched / loop for batched, loop in rates):.1f} times a loop over Board")
    ratios = [search_ratio(program, moves) for _ in range(ROUNDS) for moves in OPENINGS]
    print(f"Search: {median(ratios):.3f} of the program's speed, with the same analyses")


if __name__ == "__main__":
    main()
