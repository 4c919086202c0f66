"""Runs a Ninuki model in NumPy: python evaluate.py MODEL.safetensors "POSITION".

POSITION is in the form that docs/rules.md gives, such as "9/9/9/9/4xo3/9/9/9/9 b 0 0".
docs/methods.md describes the network.
"""

import re
import sys
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

Floats = NDArray[np.float64]
Weights = dict[str, Floats]
EMPTY, OWN, FOE, WALL = range(4)
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]  # As (dx, dy).


def neighbours(grid: NDArray[Any], dx: int, dy: int, beyond: float) -> list[NDArray[Any]]:
    """The grid as seen from 4 points back along a line, and so on to 4 points ahead."""
    size = len(grid)
    padded = np.pad(grid, [(4, 4), (4, 4)] + [(0, 0)] * (grid.ndim - 2), constant_values=beyond)
    return [padded[4 + k * dy :, 4 + k * dx :][:size, :size] for k in range(-4, 5)]


def mapped_lines(weights: Weights, cells: NDArray[np.int64]) -> Floats:
    """The mapping of the four lines through each point: [direction, row, column, channel]."""
    mapped = []
    for number, (dx, dy) in enumerate(DIRECTIONS):
        line = neighbours(cells, dx, dy, WALL)
        hidden = np.zeros(1)
        for way in (line, line[::-1]):
            one_hot = np.eye(4)[np.stack(way, axis=-1)].reshape(*cells.shape, 36)
            first = one_hot @ weights["mapping.first"] + weights["mapping.first_bias"]
            hidden = hidden + first.clip(0)
        hidden = (hidden @ weights["mapping.second"] + weights["mapping.second_bias"]).clip(0)
        straight, diagonal = np.split(hidden @ weights["mapping.out"], 2, axis=-1)
        mapped.append(straight if number < 2 else diagonal)
    return np.stack(mapped)


def gated_inner(weights: Weights, block: int, x: Floats, gates: Floats, near: Floats) -> Floats:
    """What each point sends along its lines, and then what it receives."""
    sent = x.clip(-4, 4) @ weights["trunk.message"][block] + weights["trunk.message_bias"][block]
    sent = sent.clip(0, 4) * near
    received = np.zeros_like(sent)
    for gate, (dx, dy) in zip(gates, DIRECTIONS, strict=True):
        line = neighbours(sent, dx, dy, 0)
        for j, tap in enumerate(weights["trunk.depthwise"][block], start=1):
            received += gate * tap * (line[4 - j] + line[4 + j])
    return np.concatenate([sent, received.clip(-4, 4)], axis=-1)


def depthwise_inner(weights: Weights, block: int, x: Floats, step: int) -> Floats:
    padded = np.pad(x, [(step, step), (step, step), (0, 0)])
    around = sliding_window_view(padded, (2 * step + 1,) * 2, axis=(0, 1))[..., ::step, ::step]
    taps = weights["trunk.depthwise"][block].reshape(3, 3, -1)
    inner: Floats = np.einsum("yxcij,ijc->yxc", around, taps)
    inner += weights["trunk.depthwise_bias"][block]
    return inner.clip(0, 4)


def evaluate(path: str, position: str) -> tuple[float, Floats]:
    """The value for the side to move, and logits by [row, column] from the lower left."""
    weights = {name: tensor.astype(np.float64) for name, tensor in load_file(path).items()}
    with safe_open(path, "numpy") as file:  # type: ignore[no-untyped-call, unused-ignore]
        metadata = file.metadata()
    is_gated = metadata["architecture"] in ("gated-line-1", "gated-line-2")
    if not is_gated and metadata["architecture"] not in ("line-pattern-1", "line-pattern-2"):
        raise SystemExit(f"{path}: this example runs only the gated and pattern networks")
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
    margin = (4 if is_gated else 3) if is_early else 2
    squares = sliding_window_view(np.pad(stones, margin), (2 * margin + 1,) * 2)
    near = np.asarray(squares.any(axis=(2, 3)))

    context = np.zeros(13)
    context[[mover, 1 + goal - pairs[mover], 6 + goal - pairs[1 - mover]]] = 1
    context[12] = is_early

    lines, channels = mapped_lines(weights, cells), len(weights["policy.weight"])
    mask = near[..., None].astype(np.float64)
    x = lines[..., :channels].sum(axis=0) + context @ weights["trunk.context"]
    for block, pointwise in enumerate(weights["trunk.pointwise"]):
        if is_gated:
            inner = gated_inner(weights, block, x, lines[..., channels:] + 0.5, mask)
        else:
            x = x.clip(0, 8) * mask
            inner = depthwise_inner(weights, block, x, 1 + block % int(metadata.get("dilation", 1)))
        x = x + inner @ pointwise + weights["trunk.pointwise_bias"][block]
        if "trunk.broadcast" in weights:
            sent, _ = np.split(inner, 2, axis=-1)
            x += sent.max(axis=(0, 1)) @ weights["trunk.broadcast"][block]
    x = x.clip(0, 8) * mask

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
