"""Grows one book in stages. Run again, it goes on where it was."""

import csv
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from points import with_moves_near
from program import Json, ninuki

BEST_REPLIES = 10
BEST_THIRD_MOVES = 16
SKETCHED_REPLIES = 6
MOST_EVEN = 20
MOST_SHIPPED_POSITIONS = 26_000
MOST_SHIPPED_BYTES = 5_000_000


def third_moves(replies: list[str], least_distance: int) -> list[str]:
    """Far ones too, which the network would not think of."""
    return [line for reply in replies for line in with_moves_near(reply, 5, least_distance)]


class Study:
    def __init__(self, book: Path, rules: str, cpu_minutes: float, visits: int) -> None:
        self.book = book
        self.rules = rules
        self.cpu_minutes = cpu_minutes
        self.visits = visits

    def grow(self, share: float, lines: list[str], *flags: str) -> None:
        """Until the book has had that share of the study's time."""
        limits = ["--until", f"cpu-minutes={share * self.cpu_minutes}", "--visits", self.visits]
        ninuki("book", "build", self.book, "--rules", self.rules, *limits, *flags, lines=lines)

    def page(self, line: str) -> Json:
        return ninuki("book", "show", self.book, "--moves", line)[0]

    def best_after(self, line: str, count: int) -> list[str]:
        return [f"{line} {move['move']}" for move in self.page(line)["moves"][:count]]

    def best_entries_after(self, line: str, count: int) -> list[str]:
        """Only lines that have an entry, which a playout needs."""
        moves = [move["move"] for move in self.page(line)["moves"] if move["in_book"]]
        return [f"{line} {move}" for move in moves[:count]]

    def finalists(self, stones: int, count: int = MOST_EVEN) -> list[str]:
        """The lines of that length whose entries are nearest to even."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "book.csv"
            ninuki("book", "export", self.book, "--to", "csv", "--plies", stones, "--out", path)
            with path.open(newline="") as file:
                rows = [row for row in csv.DictReader(file) if len(row["line"].split()) == stones]
        values = {row["line"]: abs(float(row["value"])) for row in reversed(rows)}
        return sorted(values, key=values.__getitem__)[:count]

    def run(self, least_second_distance: int) -> None:
        self.grow(0.1, ["K10"], "--every-move")
        self.grow(0.25, ["K10"])
        replies = self.best_after("K10", BEST_REPLIES)
        self.grow(0.4, third_moves(replies, least_second_distance))
        thirds = [line for reply in replies for line in self.best_after(reply, BEST_THIRD_MOVES)]
        self.grow(0.8, [line for third in thirds for line in with_moves_near(third, 2)])
        # A start that only seemed fair shows it once it is searched further.
        for share in [0.85, 0.9, 0.95, 1]:
            self.grow(share, self.finalists(3) + self.finalists(4))

    def sketch(self, least_second_distance: int) -> None:
        """Enough to find the best first three moves."""
        self.grow(0.1, ["K10"])
        self.grow(0.6, third_moves(self.best_after("K10", SKETCHED_REPLIES), least_second_distance))
        self.grow(1, ["K10"])

    def play_out(
        self, games: int, visits: float, lines: list[str] | None, name: str, seed: int = 1
    ) -> list[Json]:
        """The games and their results are kept beside the book, and played again if it changes."""
        evidence = self.book.with_name(f"{self.book.stem}-{name}.sgf")
        kept = evidence.with_suffix(".json")
        flags = ["--games", games, "--effort", visits / self.visits, "--seed", seed]
        page = self.page("K10")
        book = [round(page["cpu_seconds"] / 60), page["positions"], page["win_rate"]]
        question = [flags, lines, book]
        if not kept.exists() or json.loads(kept.read_text())["question"] != question:
            trials = ninuki("book", "playout", self.book, *flags, "--out", evidence, lines=lines)
            kept.write_text(json.dumps({"question": question, "trials": trials}))
        return list(json.loads(kept.read_text())["trials"])

    def shipped(self, book: Path, packed: Path) -> "Study":
        """A copy that is small enough to ship. The program can read `packed` from memory."""
        for positions in range(MOST_SHIPPED_POSITIONS, 0, -1000):
            for path in [book, packed]:
                path.unlink(missing_ok=True)
            ninuki("book", "merge", book, self.book, "--positions", positions)
            with closing(sqlite3.connect(book)) as database:
                database.execute("VACUUM INTO ?", [str(packed)])
            if packed.stat().st_size < MOST_SHIPPED_BYTES:
                return Study(book, self.rules, self.cpu_minutes, self.visits)
        raise SystemExit(f"{self.book} cannot be trimmed to {MOST_SHIPPED_BYTES} bytes")
