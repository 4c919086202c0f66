#!/usr/bin/env python3
"""Proves White's replies to K10 from the corner inwards, and prints the table of docs/proofs.md.

Run it from the root of the checkout, and again to resume. Each proof lands in proofs/ninuki.
"""

import argparse
import json
import math
import time
from pathlib import Path

from points import offsets, point
from program import ninuki, table

PROOFS = Path("proofs/ninuki")
# The others are found from this one, and hold only what differs from it.
BASE = PROOFS / "T19.proof"
TIMES = PROOFS / "times.json"
REPLIES = sorted(
    (point(right, up) for right in range(1, 10) for up in range(right + 1)),
    key=lambda reply: math.hypot(*offsets(reply)),
    reverse=True,
)


def prove(reply: str, store: Path, minutes: float) -> float:
    """Adds what it finds to the reply's record, and gives the minutes that are left."""
    PROOFS.mkdir(parents=True, exist_ok=True)
    proof = PROOFS / f"{reply}.proof"
    flags = ["--minutes", minutes, "--out", proof, *([] if proof == BASE else ["--base", BASE])]
    start = time.monotonic()
    found = ninuki("prove", store, "--moves", f"K10 {reply}", *flags)[0]
    records = json.loads(TIMES.read_text()) if TIMES.exists() else {}
    records[reply] = round(records.get(reply, 0) + found["cpu_seconds"])
    TIMES.write_text(json.dumps(records, indent=1) + "\n")
    return minutes - (time.monotonic() - start) / 60 if found["winner"] else 0


def row_of(reply: str) -> list[object]:
    proof = PROOFS / f"{reply}.proof"
    checked = ninuki("verify", proof)[0]
    answer = ninuki("analyze", "--moves", f"K10 {reply}", "--visits", 2, "--proof", proof)[0][
        "best"
    ]
    found_in = json.loads(TIMES.read_text())[reply]
    size = f"{proof.stat().st_size / 1e6:.1f} MB"
    return [
        reply,
        answer,
        f"{checked['steps']:,}",
        size,
        checked["longest"],
        f"{found_in} s",
        f"{checked['cpu_seconds']:.0f} s",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path, help="the prover's store, made if need be")
    parser.add_argument("--minutes", type=float, default=60, help="to prove for, at most (60)")
    arguments = parser.parse_args()
    minutes = arguments.minutes
    for reply in REPLIES:
        if minutes > 0 and not (PROOFS / f"{reply}.proof").exists():
            minutes = prove(reply, arguments.store, minutes)
    proved = [reply for reply in REPLIES if (PROOFS / f"{reply}.proof").exists()]
    headings = [
        "Reply",
        "Black's answer",
        "Steps",
        "Size",
        "Moves at most",
        "CPU to find",
        "To check",
    ]
    print(table(headings, map(row_of, proved)))
    print(f"\nOpen: {', '.join(reply for reply in REPLIES if reply not in proved)}.")


if __name__ == "__main__":
    main()
