"""Points of the full board, by name and by their offsets from the centre."""

from collections.abc import Iterator
from itertools import product

COLUMNS = "ABCDEFGHJKLMNOPQRST"
CENTRE = 9

Offsets = tuple[int, int]


def point(right: int, up: int) -> str:
    return f"{COLUMNS[CENTRE + right]}{CENTRE + up + 1}"


def offsets(name: str) -> Offsets:
    return COLUMNS.index(name[0]) - CENTRE, int(name[1:]) - 1 - CENTRE


def images(line: str) -> Iterator[list[Offsets]]:
    moves = [offsets(name) for name in line.split()]
    for across, along, swaps in product([1, -1], [1, -1], [False, True]):
        yield [(across * y, along * x) if swaps else (across * x, along * y) for x, y in moves]


def distinct(lines: list[str]) -> list[str]:
    """One line for each position and its images. The lines must be too short for a capture."""

    def key(line: str) -> list[list[Offsets]]:
        return min([sorted(moves[::2]), sorted(moves[1::2])] for moves in images(line))

    return list({str(key(line)): line for line in reversed(lines)}.values())[::-1]


def with_moves_near(line: str, reach: int, least: int = 0) -> list[str]:
    """The line with each move within `reach` of one of its stones, and `least` from the centre."""
    stones = [offsets(name) for name in line.split()]
    board = range(-CENTRE, CENTRE + 1)
    return distinct(
        [
            f"{line} {point(x, y)}"
            for x, y in product(board, board)
            if 0 < min(max(abs(x - a), abs(y - b)) for a, b in stones) <= reach
            and max(abs(x), abs(y)) >= least
        ]
    )
