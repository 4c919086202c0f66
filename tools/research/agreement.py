#!/usr/bin/env python3
"""Compares a book's first choices with the moves of strong players in a file of games."""

import argparse

from program import Json, ninuki, table

DEEPEST = 10


def popular_pages(book: str, rating: int, least_games: int) -> dict[str, Json]:
    """The positions in which such players have moved so often, by one line that leads to each."""
    found: dict[str, Json] = {}
    seen: set[str] = set()
    lines = ["K10"]
    for _ in range(DEEPEST):
        pages = ninuki("book", "show", book, lines=lines)
        strong = ninuki("book", "show", book, "--min-rating", rating, lines=lines)
        longer = []
        for line, page, strong_page in zip(lines, pages, strong, strict=True):
            is_popular = sum(move["games"] for move in strong_page["moves"]) >= least_games
            if page["key"] in seen:
                continue
            seen.add(page["key"])
            if is_popular:
                found[line] = strong_page
            longer += [f"{line} {m['move']}" for m in page["moves"] if m["games"] >= least_games]
        lines = longer
        if not lines:
            break
    return found


def summary(name: str, pages: list[Json]) -> list[object]:
    moves = sum(move["games"] for page in pages for move in page["moves"])

    def share_in_top(count: int) -> str:
        top = [
            move for page in pages for move in page["moves"][:count] if move["value"] is not None
        ]
        return f"{sum(move['games'] for move in top) / moves:.0%}"

    favourites = sum(
        page["moves"][0]["games"] == max(move["games"] for move in page["moves"]) for page in pages
    )
    return [name, len(pages), f"{moves:,}", share_in_top(1), share_in_top(3), favourites]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", help="the book's file, made if need be")
    parser.add_argument("games", help="a file of rated games")
    parser.add_argument("--rating", type=int, default=1800, help="the least that counts (1800)")
    parser.add_argument("--least-games", type=int, default=20, help="in a position (20)")
    parser.add_argument("--cpu-minutes", type=float, default=4, help="for the book (4)")
    arguments = parser.parse_args()
    choice = (arguments.book, arguments.rating, arguments.least_games)

    ninuki("book", "import", arguments.book, arguments.games)
    until = f"cpu-minutes={arguments.cpu_minutes}"
    ninuki("book", "build", arguments.book, "--until", until, lines=popular_pages(*choice))
    pages = list(popular_pages(*choice).values())

    groups = {
        "First player": [page for page in pages if page["to_move"] == "black"],
        "Second player": [page for page in pages if page["to_move"] == "white"],
        "Both": pages,
    }
    headings = ["To move", "Positions", "Their moves", "Our first choice", "In our first three"]
    rows = (summary(name, group) for name, group in groups.items() if group)
    print(table([*headings, "Positions where it is their favourite"], rows))


if __name__ == "__main__":
    main()
