#!/usr/bin/env python3
"""Proves White's replies to K10 from the corner inwards, and prints the tables of docs/proofs.md.

Run it from the root of the checkout, and again to resume. Each proof lands in proofs/ninuki.
"""

import argparse
import json
import math
import time
from pathlib import Path

from points import offsets, point
from program import Json, ninuki, table

PROOFS = Path("proofs/ninuki")
# The others hold only what differs from this one.
BASE = PROOFS / "T19.proof"
# What `prove` said of each reply, so that the table needs no second check.
RECORDS = PROOFS / "table.json"
FAR = 4
MINUTES_FOR_AN_ESTIMATE = 1
ANSWER_VISITS = 200_000
# Shipped under these names, which must stay.
AT_THE_SIDE = {"T18", "T17", "T16", "T15", "S17", "S16"}


def image_to_prove(right: int, up: int) -> str:
    """The base plays downwards, so a far stone is least in its way at the top."""
    usual = point(right, up)
    return usual if right < FAR or usual in AT_THE_SIDE else point(up, right)


REPLIES = sorted(
    (image_to_prove(right, up) for right in range(1, 10) for up in range(right + 1)),
    key=lambda reply: math.hypot(*offsets(reply)),
    reverse=True,
)


def proof_of(reply: str) -> Path:
    return PROOFS / f"{reply}.proof"


def proved_replies() -> list[str]:
    return [reply for reply in REPLIES if proof_of(reply).exists()]


def records() -> dict[str, Json]:
    return dict(json.loads(RECORDS.read_text())) if RECORDS.exists() else {}


def record(reply: str, found: Json) -> None:
    known = records()
    found["cpu_seconds"] += known.get(reply, {}).get("cpu_seconds", 0)
    keys = ["cpu_seconds", "steps", "longest", "check_seconds"]
    keys += [] if found["winner"] else ["estimate"]
    known[reply] = {key: round(found[key]) for key in keys if key in found}
    RECORDS.write_text(json.dumps(known, indent=1) + "\n")


def nearest_proof(reply: str) -> list[object]:
    """The flag that gives `prove` the most alike reply to follow, if any is proved."""
    inner_first = reversed(proved_replies())
    nearest = min(inner_first, key=lambda it: math.dist(offsets(reply), offsets(it)), default=None)
    return ["--with", proof_of(nearest)] if nearest else []


def judged(reply: str) -> Json:
    """Black's answer decides much of a proof's cost, so it gets a long search."""
    limits = ["--visits", ANSWER_VISITS, "--threads", 1]
    return ninuki("analyze", "--moves", f"K10 {reply}", *limits)[0]


def prove(reply: str, store: Path, minutes: float) -> float:
    """Adds what it finds to the reply's record, and gives the minutes that are left."""
    PROOFS.mkdir(parents=True, exist_ok=True)
    proof = proof_of(reply)
    packing = [] if proof == BASE else ["--base", BASE, "--small"]
    command = ["prove", store, "--moves", f"K10 {reply}"]
    start = time.monotonic()
    advice = [*nearest_proof(reply), "--try", judged(reply)["best"]]
    found = ninuki(*command, *advice, "--minutes", minutes)[0]
    record(reply, found)  # Now, since Ctrl-C during the check would lose it.
    if not found["winner"]:
        return 0
    record(reply, ninuki(*command, "--out", proof, *packing)[0])
    return minutes - (time.monotonic() - start) / 60


def proved_row(reply: str) -> list[object]:
    proof, record = proof_of(reply), records()[reply]
    return [
        reply,
        ninuki("analyze", "--moves", f"K10 {reply}", "--visits", 2, "--proof", proof)[0]["best"],
        f"{record['steps']:,}",
        f"{proof.stat().st_size / 1e6:.2f} MB",
        record["longest"],
        f"{record['cpu_seconds']} s",
        f"{record['check_seconds']} s",
    ]


def open_row(reply: str) -> list[object]:
    analysis = judged(reply)
    record = records()[reply]
    times = [f"{record[key] / 60:,.0f} min" for key in ["cpu_seconds", "estimate"]]
    return [reply, analysis["best"], f"{analysis['value']:.2f}", *times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path, help="the prover's store, made if need be")
    parser.add_argument("--minutes", type=float, default=60, help="to prove for, at most (60)")
    arguments = parser.parse_args()
    minutes = arguments.minutes
    for reply in REPLIES:
        if minutes > 0 and not proof_of(reply).exists():
            minutes = prove(reply, arguments.store, minutes)
    for reply in REPLIES:
        if reply not in records():
            prove(reply, arguments.store, MINUTES_FOR_AN_ESTIMATE)
    proved = proved_replies()
    headings = ["Black's answer", "Steps", "Size", "Moves at most", "CPU to find", "To check"]
    print(table(["Reply", *headings], map(proved_row, proved)), end="\n\n")
    rows = (open_row(reply) for reply in REPLIES if reply not in proved)
    print(table(["Open reply", "Black's likely answer", "Its value", "CPU spent", "Left"], rows))


if __name__ == "__main__":
    main()
