#!/usr/bin/env python3
"""Grows the shipped books, plays games out from them, and writes docs/findings.md.

Run it from the root of the checkout, and again to resume.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from diagrams import line_diagram, replies_diagram
from program import Json, ninuki, table
from study import SKETCHED_REPLIES, Study

DOCS = Path("docs")
LONGEST_LINE = 11
FINALISTS = 80
TRIED_THIRD_MOVES = 4
LEAST_GAMES = 10  # Which gives the first round of fair starts one game each.
# Who may not make a double-three, and the least distance of Black's second stone.
VARIANTS = {
    "Ninuki-renju: only Black may not make a double-three": ("black", 1),
    "Neither side has that ban": ("none", 1),
    "Both sides have it": ("both", 1),
    "Black's second stone outside the 5 by 5 square": ("black", 3),
    "Black's second stone outside the 7 by 7 square": ("black", 4),
}
VARIANT_SHARE = 1 / 15  # Of a shipped book's time.
# The curve of calibration.cc was fitted to the games of seed 1, so those cannot judge it.
SAMPLE_SEED = 2
# For fair starts: each round's games, as a multiple of the first's, and how many starts it keeps.
# The last is as long as the table's, since further games are pushed into other lines.
ROUNDS = [(1, 20), (2, 10), (4, 8), (LEAST_GAMES, 5)]
FIRST_ROUND_SEED = 2


def percent(share: float) -> str:
    """The last point at either end gets a decimal, as most openings are there."""
    return f"{share:.0%}" if share in (0, 1) or 0.02 < share < 0.98 else f"{share:.1%}"


def chance(found: Json) -> float:
    """Of a page or a move, for the side to move."""
    return float(found["win_rate"])


def played(trial: Json, for_mover: bool = True) -> list[str]:
    said, won, *ends = (
        trial[key] if for_mover else 1 - trial[key]
        for key in ["predicted", "actual", "actual_low", "actual_high"]
    )
    return [
        percent(said),
        f"{percent(won)} ({100 * min(ends):.0f} to {100 * max(ends):.0f})",
        trial["games"],
    ]


def picture(name: str, text: str, drawing: str) -> str:
    (DOCS / "findings").mkdir(exist_ok=True)
    (DOCS / "findings" / f"{name}.svg").write_text(drawing)
    return f"![{text}](findings/{name}.svg)"


def replies(study: Study, first: str, second: str) -> Iterator[str]:
    page = study.page("K10")
    moves = page["moves"]
    white_starts = first == "White"
    yield (
        f"{first} begins on K10, and the book gives {first} **{percent(1 - chance(page))}**. "
        f"Apart from mirror images, {second} has {len(moves)} replies. "
        f"Each shows {second}'s chance here, in percent:"
    )
    chances = {move["move"]: None if move["proof"] else chance(move) for move in moves}
    yield picture(
        f"{study.rules}-replies", f"{second}'s replies", replies_diagram(chances, white_starts)
    )
    proved = sum(bool(move["proof"]) for move in moves)
    yield (
        f"Crosses mark the {proved} that are [proved](proofs.md) to lose. Numbers are estimates."
        if proved
        else "The book holds no proof of a reply, so every number is an estimate."
    )
    if len(hopeless := [move for move in moves if "resists" in move]) > 1:
        longest, shortest = hopeless[0], hopeless[-1]
        yield (
            f"{len(hopeless)} replies are all but lost. Of those, {longest['move']} held out "
            f"longest in quick games, for about {longest['resists']} moves, and "
            f"{shortest['move']} for only {shortest['resists']}."
        )
    yield "The best three, and how the book goes on:"
    lines = {move["move"]: ["K10", *move["pv"]][:LONGEST_LINE] for move in moves[:3]}
    drawings = [
        picture(f"{study.rules}-line-{rank}", " ".join(line), line_diagram(line, white_starts))
        for rank, line in enumerate(lines.values(), 1)
    ]
    yield table([f"{move['move']}, {percent(chance(move))}" for move in moves[:3]], [drawings])


def fairest(study: Study, stones: int, first_round: int, visits: int) -> list[str]:
    """The most even, by rounds of games that each drop the less even."""
    lines = study.finalists(stones, FINALISTS // 2)
    margins: Counter[str] = Counter()
    repeats: Counter[str] = Counter()
    for seed, (multiple, kept) in enumerate(ROUNDS, FIRST_ROUND_SEED):
        games = multiple * first_round
        for trial in study.play_out(games, visits, lines, f"screen-{stones}-{seed}", seed):
            margins[trial["from"]] += round((2 * trial["actual"] - 1) * trial["games"])
            # Games repeat where play is forced, and there a stronger player may find a win.
            repeats[trial["from"]] += games - trial["games"]
        lines.sort(key=lambda line: abs(margins[line]) + repeats[line])
        lines = lines[:kept]
    return lines


def fair_starts(study: Study, options: argparse.Namespace) -> Iterator[str]:
    visits, first_round = options.start_visits, options.start_games // LEAST_GAMES
    lines = [line for stones in [3, 4] for line in fairest(study, stones, first_round, visits)]
    trials = study.play_out(
        options.start_games, visits, lines, "fair", FIRST_ROUND_SEED + len(ROUNDS)
    )
    *early, last = (str(multiple * first_round) for multiple, _ in ROUNDS)
    yield "### Fair starts, for games with a swap"
    yield (
        f"One player sets these stones, and the other chooses a side. We took the {FINALISTS} "
        "three- and four-stone starts near the centre that the book has nearest to even. Rounds of "
        f"{', '.join(early)} and {last} games each dropped the less even. "
        "The table is from a last round, with another seed. Its games all differ, and are at "
        f"{visits:,} visits a move; a stronger player may find a start less fair."
    )
    yield table(
        ["Start", "Black, by the book", "Black scored (95% interval)", "Games"],
        ([one["from"], *played(one, len(one["from"].split()) % 2 == 0)] for one in trials),
    )
    fair = sum(abs(round(100 * one["actual"]) - 50) <= 15 for one in trials)
    warning = " Do not rely on the others." if fair < len(trials) else ""
    yield f"{fair} of the {len(trials)} scored from 35 to 65%.{warning}"


def best_play(study: Study, games: int, visits: int) -> str:
    """By games, as the network misjudges rules that it did not learn. The book breaks ties."""
    choices = [
        study.best_entries_after(reply, TRIED_THIRD_MOVES)
        for reply in study.best_entries_after("K10", SKETCHED_REPLIES)
    ]
    trials = study.play_out(games, visits, list(chain(*choices)), "screen", 2)
    for_white = {trial["from"]: float(trial["actual"]) for trial in trials}
    answers = [min(lines, key=for_white.__getitem__) for lines in choices if lines]
    return max(answers, key=for_white.__getitem__)


def opening_rules(options: argparse.Namespace) -> Iterator[str]:
    rows, margins = [], {}
    screening_games = 2 * (options.start_games // LEAST_GAMES)
    minutes = options.rule_minutes or options.cpu_minutes * VARIANT_SHARE
    for name, (ban, distance) in VARIANTS.items():
        book = options.folder / f"ban-{ban}-distance-{distance}.book"
        rules = f"ninuki,double_three_ban={ban},second_stone_distance={distance}"
        study = Study(book, rules, minutes, options.visits)
        study.sketch(distance)
        line = best_play(study, screening_games, options.start_visits)
        [trial] = study.play_out(options.start_games, options.start_visits, [line], "start")
        rows.append([name, line, *played(trial, False)[1:]])
        margins[name] = abs(trial["actual"] - 0.5)
    yield "### Which opening rule is fair?"
    yield (
        f"Each rule has a small book of its own. We played {screening_games} games from each of "
        f"Black's best {TRIED_THIRD_MOVES} answers to White's best {SKETCHED_REPLIES} replies, and "
        "let each side choose by their scores. The table is from new games on that line, at "
        f"{options.start_visits:,} visits a move. The network learned only the first rule, so "
        "under the others its estimates are rougher. The games differ, but many share their next "
        "few moves, so one move that the engine misjudges can shift a score by more than its "
        "interval."
    )
    yield table(["Rule", "Best play", "Black scored", "Games"], rows)
    yield f"Nearest to even: **{min(margins, key=margins.__getitem__)}**."


def calibration(study: Study, options: argparse.Namespace) -> Iterator[str]:
    visits = options.effort * study.visits
    trials = study.play_out(options.games, visits, None, "sample", SAMPLE_SEED)
    games = sum(trial["games"] for trial in trials)
    said, won = (
        sum(
            one["games"] * (one[key] if one["predicted"] >= 0.5 else 1 - one[key]) for one in trials
        )
        / games
        for key in ["predicted", "actual"]
    )
    page = study.page("K10")
    yield (
        f"The `{study.rules}` book has {page['positions']:,} positions, from "
        f"{page['cpu_seconds'] / 60:.0f} CPU-minutes with model `{page['model']}` at "
        f"{study.visits:,} visits a search. We played out {games} of them, spread evenly "
        f"from lost to won, at {visits:,.0f} visits a move. "
        f"The book gave the favourite {percent(said)}, and the favourite scored **{percent(won)}**."
    )


def page_of(ours: Study, pente: Study, options: argparse.Namespace) -> Iterator[str]:
    yield "# Findings on the openings"
    yield "## Ninuki-renju"
    yield from replies(ours, "Black", "White")
    yield from fair_starts(ours, options)
    yield from opening_rules(options)
    yield "## Pente"
    yield from replies(pente, "White", "Black")
    yield "## How far to trust this"
    for study in [ours, pente]:
        yield from calibration(study, options)
    yield "This command makes both shipped books and this page, and keeps the games that it plays:"
    yield f"```sh\n{' '.join(['tools/research/findings.py', *sys.argv[1:]])}\n```"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default="runs/findings", help="for books and games")
    parser.add_argument("--cpu-minutes", type=float, default=180, help="for each book (180)")
    parser.add_argument("--pente-minutes", type=float, help="for that book, if it is to differ")
    parser.add_argument("--rule-minutes", type=float, help="for each rule's book (a fifteenth)")
    parser.add_argument("--visits", type=int, default=10_000, help="for each search (10000)")
    parser.add_argument("--games", type=int, default=200, help="to judge each book by (200)")
    parser.add_argument("--effort", type=float, default=10, help="their visits, as a multiple (10)")
    parser.add_argument("--start-games", type=int, default=160, help="for a start or a rule (160)")
    parser.add_argument("--start-visits", type=int, default=400, help="for their moves (400)")
    options = parser.parse_args()
    if options.start_games < LEAST_GAMES:
        parser.error(f"--start-games must be at least {LEAST_GAMES}")
    options.folder.mkdir(parents=True, exist_ok=True)
    studies = []
    for rules, least_second_distance, minutes in [
        ("ninuki", 1, options.cpu_minutes),
        ("pente", 3, options.pente_minutes or options.cpu_minutes),
    ]:
        book = options.folder / f"{rules}-whole.book"
        whole = Study(book, rules, minutes, options.visits)
        whole.run(least_second_distance)
        if proofs := sorted(Path("proofs", rules).glob("*.proof")):
            ninuki("book", "merge", book, *proofs, "--unchecked")  # `prove` checked them.
        name = f"{rules}.book"
        studies.append(whole.shipped(options.folder / name, Path("books") / name))
    (DOCS / "findings.md").write_text("\n\n".join(page_of(studies[0], studies[1], options)) + "\n")


if __name__ == "__main__":
    main()
