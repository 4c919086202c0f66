"""Boards as SVG, cut down to the part that matters."""

from collections.abc import Iterable

from points import Offsets, offsets, point

CELL = 30
Mark = tuple[Offsets, str, str, str]  # Where, its colour, its text, and the text's colour.
BLACK = ("#1c1c1e", "#fff")
WHITE = ("#f8f6f0", "#111")


def board(marks: Iterable[Mark], margin: int = 1) -> str:
    shown = list(marks)
    columns, rows = (
        range(max(-9, min(along) - margin), min(9, max(along) + margin) + 1)
        for along in zip(*(place for place, *_ in shown), strict=True)
    )
    left, right, top, bottom = (CELL * n for n in (columns[0], columns[-1], -rows[-1], -rows[0]))
    width, height = right - left + 2 * CELL, bottom - top + 2 * CELL
    corner = left - 1.3 * CELL, top - 0.7 * CELL
    lines = "".join(f"M{CELL * x} {top}V{bottom}" for x in columns)
    lines += "".join(f"M{left} {-CELL * y}H{right}" for y in rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{corner[0]} {corner[1]} {width} {height}" font-family="sans-serif" '
        'font-size="12" text-anchor="middle">',
        f'<rect x="{corner[0]}" y="{corner[1]}" width="{width}" height="{height}" fill="#e6c17f"/>',
        f'<path d="{lines}" stroke="#7a5c2c"/>',
        *(f'<text x="{CELL * x}" y="{bottom + CELL}">{point(x, 0)[0]}</text>' for x in columns),
        *(f'<text x="{left - 27}" y="{4 - CELL * y}">{point(0, y)[1:]}</text>' for y in rows),
    ]
    for (x, y), colour, text, ink in shown:
        parts.append(f'<circle cx="{CELL * x}" cy="{-CELL * y}" r="14" fill="{colour}"/>')
        parts.append(f'<text x="{CELL * x}" y="{4 - CELL * y}" fill="{ink}">{text}</text>')
    return "\n".join([*parts, "</svg>\n"])


def line_diagram(moves: list[str], white_starts: bool = False) -> str:
    """Stones that are captured stay, as in a game's record."""
    shades = (WHITE, BLACK) if white_starts else (BLACK, WHITE)
    return board(
        (offsets(move), shades[index % 2][0], str(index + 1), shades[index % 2][1])
        for index, move in enumerate(moves)
    )


def replies_diagram(chances: dict[str, float | None], white_starts: bool = False) -> str:
    """The greener, the better for the one who replies. None is a proved loss."""
    best = max(chance or 0 for chance in chances.values())
    marks: list[Mark] = [((0, 0), (WHITE if white_starts else BLACK)[0], "", "")]
    for move, chance in chances.items():
        if chance is None:
            marks.append((offsets(move), "#7d1d1d", "✕", "#fff"))
        else:
            colour = f"hsl({130 * (chance / best) ** 0.7:.0f},55%,72%)"
            text = f"{100 * chance:.{1 if chance < 0.095 else 0}f}"
            marks.append((offsets(move), colour, text, "#111"))
    return board(marks, margin=0)
