#!/usr/bin/env python3
"""Sets the shipped Pente book, and a search, against the first four moves of a file of games."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from program import Json, ninuki, table

LEAST_GAMES = 15


def popular_moves(book: Path) -> Iterator[tuple[str, list[Json]]]:
    """Each position of one to three stones, with the moves that are often played there."""
    lines, seen = ["K10"], set()
    for _ in range(3):
        longer = []
        for line, page in zip(lines, ninuki("book", "show", book, lines=lines), strict=True):
            moves = [move for move in page["moves"] if move["games"] >= LEAST_GAMES]
            if moves and page["key"] not in seen:
                seen.add(page["key"])
                longer += [f"{line} {move['move']}" for move in moves]
                yield line, moves
        lines = longer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", help="a file of Pente games")
    games = parser.parse_args().games
    total = valued = searched = 0
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder) / "book"
        ninuki("book", "merge", book, "shipped", "--rules", "pente")
        ninuki("book", "import", book, games)
        for line, moves in popular_moves(book):
            flags = ["--rules", "pente", "--visits", 20_000, "--top", 361, "--threads", 1]
            listed = {
                move["move"] for move in ninuki("analyze", "--moves", line, *flags)[0]["moves"]
            }
            total += len(moves)
            valued += sum(move["value"] is not None and "guess" not in move for move in moves)
            searched += sum(move["move"] in listed for move in moves)
    headings = ["Popular moves", "With a value in the book", "Searched at 20,000 visits"]
    shares = [f"{count} ({count / total:.1%})" for count in (valued, searched)]
    print(table(headings, [[total, *shares]]))


if __name__ == "__main__":
    main()
