#!/usr/bin/env python3
"""Grows a book with the shipped model, plays games out from it, and prints what it found.

The output is the body of Findings in docs/openings.md. Run it again to resume.
"""

import argparse
import csv
import tempfile
from itertools import product
from pathlib import Path

from program import Json, ninuki, table

COLUMNS = "ABCDEFGHJKLMNOPQRST"
CENTRE = 9
BEST_REPLIES = 4
THIRD_MOVE_REACH = 4
FINALISTS = 20
LINES_SHOWN = 10
LINES_PLAYED_OUT = 4
TEMPTING = 0.01


def point(right: int, up: int) -> str:
    return f"{COLUMNS[CENTRE + right]}{CENTRE + up + 1}"


def offsets(name: str) -> tuple[int, int]:
    return COLUMNS.index(name[0]) - CENTRE, int(name[1:]) - 1 - CENTRE


def three_move_openings(reply: str) -> list[str]:
    """With the third stone near the centre, and one of each pair of mirror images."""
    right, up = offsets(reply)
    reach = range(-THIRD_MOVE_REACH, THIRD_MOVE_REACH + 1)
    return [
        f"K10 {reply} {point(x, y)}"
        for x, y in product(reach, reach)
        if (x, y) not in [(0, 0), (right, up)]
        and not (up == 0 and y < 0)
        and not (up == right and y > x)
    ]


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def verdict(found: Json) -> str:
    """Of a page or a move, for the side to move."""
    if found["proof"]:
        return f"proved {found['proof']}"
    return percent((1 + found["value"]) / 2)


class Study:
    def __init__(self, book: str, cpu_minutes: float, visits: int) -> None:
        self.book = book
        self.cpu_minutes = cpu_minutes
        self.visits = visits

    def grow(self, share: float, lines: list[str], *flags: str) -> None:
        """Until the book has had that share of the study's time."""
        until = f"cpu-minutes={share * self.cpu_minutes}"
        ninuki(
            "book",
            "build",
            self.book,
            "--until",
            until,
            "--visits",
            self.visits,
            *flags,
            lines=lines,
        )

    def pages(self, lines: list[str]) -> dict[str, Json]:
        return dict(zip(lines, ninuki("book", "show", self.book, lines=lines), strict=True))

    def replies(self) -> list[Json]:
        return list(self.pages(["K10"])["K10"]["moves"])

    def all_moves(self) -> list[dict[str, str]]:
        whole = ["--positions", self.pages(["K10"])["K10"]["positions"], "--plies", 100]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "book.csv"
            ninuki("book", "export", self.book, "--to", "csv", "--out", path, *whole)
            with path.open(newline="") as file:
                return list(csv.DictReader(file))

    def fairest(self, lines: list[str]) -> list[str]:
        pages = self.pages(lines)
        known = [line for line in lines if pages[line]["value"] is not None]
        return sorted(known, key=lambda line: abs(pages[line]["value"]))

    def play_out(self, games: int, lines: list[str] | None = None) -> str:
        trials = ninuki("book", "playout", self.book, "--games", games, lines=lines)
        return table(
            ["From", "Games", "Predicted", "Played out", "95% interval"],
            (
                [
                    trial["from"],
                    trial["games"],
                    percent(trial["predicted"]),
                    percent(trial["actual"]),
                    f"{100 * trial['actual_low']:.0f} to {100 * trial['actual_high']:.0f}%",
                ]
                for trial in trials
            ),
        )


def print_replies(study: Study) -> None:
    root = study.pages(["K10"])["K10"]
    replies = root["moves"]
    print(
        f"The book has {root['positions']:,} positions from {root['cpu_seconds'] / 60:.0f} "
        f"CPU-minutes, with model `{root['model']}` at {root['visits']:,} visits a search. "
        f"After K10 it gives Black **{percent((1 - root['value']) / 2)}**.\n"
    )
    print("### White's best replies\n")
    rows = ([move["move"], verdict(move), " ".join(move["pv"][1:12])] for move in replies[:6])
    print(table(["Reply", "White wins", "Main line"], rows))

    print(f"\n### All {len(replies)} replies\n")
    cells = [[rank, move["move"], verdict(move)] for rank, move in enumerate(replies, 1)]
    height = -(-len(cells) // 3)
    rows = ([cell for move in cells[row::height] for cell in move] for row in range(height))
    print(table(["Rank", "Reply", "White wins"] * 3, rows))


def print_proofs(study: Study) -> None:
    moves = study.all_moves()
    wins = sum(move["proof"] == "win" for move in moves)
    losses = [move for move in moves if move["proof"] == "loss"]
    print("\n### What is proved\n")
    print(
        f"Of {len(moves):,} moves that the book lists, {wins:,} are proved to win and "
        f"{len(losses):,} to lose. The earliest losses that the network gives a prior of "
        f"{TEMPTING:.0%} or more:\n"
    )
    traps = [move for move in losses if float(move["prior"]) >= TEMPTING]
    traps.sort(key=lambda move: (len(move["line"].split()), -float(move["prior"])))
    rows = (
        [move["line"], move["to_move"].title(), move["move"], percent(float(move["prior"]))]
        for move in traps[:LINES_SHOWN]
    )
    print(table(["After", "Side", "Loses by playing", "Prior"], rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", help="the book's file, made if need be")
    parser.add_argument("--cpu-minutes", type=float, default=60, help="for the book (60)")
    parser.add_argument("--visits", type=int, default=1000, help="for each search (1000)")
    parser.add_argument("--games", type=int, default=200, help="for the calibration (200)")
    arguments = parser.parse_args()
    study = Study(arguments.book, arguments.cpu_minutes, arguments.visits)

    study.grow(0.35, ["K10"], "--every-move")
    study.grow(0.6, ["K10"])
    best = [move["move"] for move in study.replies()[:BEST_REPLIES]]
    openings = [line for reply in best for line in three_move_openings(reply)]
    study.grow(0.8, openings)
    finalists = study.fairest(openings)[:FINALISTS]
    study.grow(1, finalists)

    print_replies(study)
    print("\n### The fairest three-move openings\n")
    print(
        f"Of {len(openings)}: one of the replies {', '.join(best)}, and then any point within "
        f"{THIRD_MOVE_REACH} of the centre. The {FINALISTS} most even were grown further.\n"
    )
    fairest = study.pages(study.fairest(finalists)[:LINES_SHOWN])
    rows = (
        [line, verdict(page), " ".join(page["moves"][0]["pv"][:7])]
        for line, page in fairest.items()
    )
    print(table(["Opening", "White wins", "Main line"], rows))
    print_proofs(study)

    print("\n### Played out\n")
    print("Win rates of the side to move, at ten times the book's visits for every move.\n")
    top = [f"K10 {move['move']}" for move in study.replies()[:LINES_PLAYED_OUT]]
    print(study.play_out(max(1, arguments.games // 10), top + list(fairest)[:LINES_PLAYED_OUT]))
    print("\nAnd one game each from positions drawn at random, by the book's estimate:\n")
    print(study.play_out(arguments.games))


if __name__ == "__main__":
    main()
