"""Runs a Ninuki model in NumPy: python evaluate.py MODEL.safetensors "POSITION".

POSITION is in the form that docs/rules.md gives, such as "9/9/9/9/4xo3/9/9/9/9 b 0 0".
docs/architecture.md describes the network.
"""

import re
import sys

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

Floats = NDArray[np.float64]
EMPTY, OWN, FOE, WALL = range(4)
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]  # As (dx, dy).


def line_features(weights: dict[str, Floats], cells: NDArray[np.int64]) -> Floats:
    """For each point, the sum of the mapping over the four lines through it."""
    size, channels = len(cells), len(weights["policy.weight"])
    walled = np.pad(cells, 4, constant_values=WALL)
    total = np.zeros((size, size, channels))
    for number, (dx, dy) in enumerate(DIRECTIONS):
        line = [walled[4 + k * dy :, 4 + k * dx :][:size, :size] for k in range(-4, 5)]
        hidden = np.zeros(1)
        for way in (line, line[::-1]):
            one_hot = np.eye(4)[np.stack(way, axis=-1)].reshape(size, size, 36)
            first = one_hot @ weights["mapping.first"] + weights["mapping.first_bias"]
            hidden = hidden + first.clip(0)
        hidden = (hidden @ weights["mapping.second"] + weights["mapping.second_bias"]).clip(0)
        straight, diagonal = np.split(hidden @ weights["mapping.out"], 2, axis=-1)
        total += straight if number < 2 else diagonal
    return total


def evaluate(path: str, position: str) -> tuple[float, Floats]:
    """The value for the side to move, and logits by [row, column] from the lower left."""
    weights = {name: tensor.astype(np.float64) for name, tensor in load_file(path).items()}
    with safe_open(path, "numpy") as file:  # type: ignore[no-untyped-call, unused-ignore]
        metadata = file.metadata()
    if metadata["architecture"] not in ("line-pattern-1", "line-pattern-2"):
        raise SystemExit(f"{path}: this example runs only the pattern network")
    changed_goal = re.search(r"pairs_to_win=(\d)", metadata["rules"])
    goal = int(changed_goal[1]) if changed_goal else 5

    board, side, *captured = position.split()
    mover, pairs = "bw".index(side), [int(count) for count in captured]
    codes = {".": EMPTY, "xo"[mover]: OWN, "ox"[mover]: FOE}
    rows = re.sub(r"\d+", lambda gap: "." * int(gap[0]), board).split("/")[::-1]
    cells = np.array([[codes[letter] for letter in row] for row in rows])

    # Only points near a stone are computed. On the empty board, the centre stands in for one.
    stones = cells != EMPTY
    is_early = bool(stones.sum() + 2 * sum(pairs) <= 7)
    if not stones.any():
        stones[len(cells) // 2, len(cells) // 2] = True
    margin = 3 if is_early else 2
    squares = sliding_window_view(np.pad(stones, margin), (2 * margin + 1,) * 2)
    near = np.asarray(squares.any(axis=(2, 3)))

    context = np.zeros(13)
    context[[mover, 1 + goal - pairs[mover], 6 + goal - pairs[1 - mover]]] = 1
    context[12] = is_early

    x = line_features(weights, cells) + context @ weights["trunk.context"]
    x = x.clip(0, 8) * near[..., None]
    for block, taps in enumerate(weights["trunk.depthwise"]):
        step = 1 + block % int(metadata.get("dilation", 1))
        padded = np.pad(x, [(step, step), (step, step), (0, 0)])
        around = sliding_window_view(padded, (2 * step + 1,) * 2, axis=(0, 1))[..., ::step, ::step]
        inner = np.einsum("yxcij,ijc->yxc", around, taps.reshape(3, 3, -1))
        inner = (inner + weights["trunk.depthwise_bias"][block]).clip(0, 4)
        x = x + inner @ weights["trunk.pointwise"][block] + weights["trunk.pointwise_bias"][block]
        x = x.clip(0, 8) * near[..., None]

    logits = np.where(near, x @ weights["policy.weight"], weights["policy.far"])
    pooled = np.concatenate([x.sum(axis=(0, 1)) / 64, x.max(axis=(0, 1))])
    pooled = (pooled - pooled.mean()) / np.sqrt(pooled.var() + 1e-5)
    hidden = pooled @ weights["value.hidden"] + context @ weights["value.context"]
    value = np.maximum(hidden, 0.1 * hidden) @ weights["value.out"] + weights["value.out_bias"][0]
    return float(np.tanh(value / 2)), np.where(cells == EMPTY, logits, -np.inf)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    value, logits = evaluate(sys.argv[1], sys.argv[2])
    policy = np.exp(logits - logits.max())
    print(f"value {value:+.4f}")
    for index in np.argsort(-policy, axis=None)[:5]:
        row, column = divmod(int(index), len(policy))
        print(f"{'ABCDEFGHJKLMNOPQRST'[column]}{row + 1} {policy[row, column] / policy.sum():.4f}")


if __name__ == "__main__":
    main()
