"""A student's solution to a homework, in NumPy, with a switch for each classic mistake.

Usage: student.py FOLDER MISTAKE...

For each MISTAKE it writes FOLDER/MISTAKE.json. "right" and "single" make no mistake, in double and
in single precision. It follows the homework's README, and shares no code with the program.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np

Array = Any


def activate(name: str, sums: Array) -> Array:
    if name == "sigmoid":
        return 1 / (1 + np.exp(-sums))
    if name == "softmax":
        powers = np.exp(sums - sums.max(axis=1, keepdims=True))
        return powers / powers.sum(axis=1, keepdims=True)
    if name == "relu":
        return sums.clip(0)
    return np.tanh(sums) if name == "tanh" else sums


def slope(name: str, z: Array) -> Array:
    if name == "relu":
        return (z > 0).astype(z.dtype)
    return 1 - z * z if name == "tanh" else z * (1 - z)


def output_delta(name: str, loss: str, r: Array, y: Array, mistake: str) -> Array:
    has_slope = loss == "squared" and name == "sigmoid"
    return (r - y) * y * (1 - y) if has_slope != (mistake == "output-slope") else r - y


def hidden_delta(name: str, error: Array, z: Array, mistake: str) -> Array:
    if mistake == "no-slope":
        return error
    if mistake == "wrong-slope":
        return error * z * (1 - z)
    return error * slope(name, activate(name, z) if mistake == "slope-twice" else z)


def solve(folder: Path, mistake: str) -> list[dict[str, Any]]:
    start = json.loads((folder / "start.json").read_text())
    task = start["task"]
    kind = np.float32 if mistake == "single" else np.float64
    table = np.loadtxt(folder / "train.csv", kind, delimiter=",", skiprows=1, ndmin=2)
    names = [layer["activation"] for layer in start["layers"]]
    if mistake == "no-softmax":
        names[-1] = "sigmoid"
    # Column 0 of each matrix holds the biases.
    w = [np.column_stack([one["bias"], one["weights"]]).astype(kind) for one in start["layers"]]
    last = [np.zeros_like(matrix) for matrix in w]
    inputs = w[0].shape[1] - 1

    size = len(table) if task["batch"] == "all" else task["batch"]
    batches = np.split(table, range(size, len(table), size))
    rate = task["rate"] * {"sign": -1, "factor": 2, "small-factor": 0.03}.get(mistake, 1)
    momentum = 0 if mistake == "no-momentum" else task["momentum"]
    extra = {"count": 1, "few": -1, "epoch": len(batches)}.get(mistake, 0)

    for update in range(task["updates"] + extra):
        batch = batches[update % len(batches)]
        eta = rate / (1 + task["decay"] * (update // len(batches)))
        values = [batch[:, :inputs]]
        for name, matrix in zip(names, w):
            values.append(activate(name, matrix[:, 0] + values[-1] @ matrix[:, 1:].T))
        delta = output_delta(names[-1], task["loss"], batch[:, inputs:], values[-1], mistake)
        for i in reversed(range(len(w))):
            gradient = -np.column_stack([delta.sum(axis=0), delta.T @ values[i]])
            if task["sum-batch"] == (mistake == "batch-sum"):
                gradient /= len(batch)
            gradient[:, 1:] += task["l2"] * w[i][:, 1:]
            if mistake == "no-bias":
                gradient[:, 0] = 0
            before = w[i]
            last[i] = -eta * gradient + momentum * last[i]
            w[i] = before + last[i]
            if i > 0:
                back = (w[i] if mistake == "early-update" else before)[:, 1:]
                error = delta @ (back.T if mistake == "back-transposed" else back)
                delta = hidden_delta(names[i - 1], error, values[i], mistake)

    if mistake == "unknown":
        w[0][0, 1] += 0.01
    if mistake in ("six", "rounded"):
        w = [matrix.round(6 if mistake == "six" else 2) for matrix in w]
    weights = [m[:, 1:].T if mistake == "transposed" else m[:, 1:] for m in w]
    return [{"weights": a.tolist(), "bias": m[:, 0].tolist()} for a, m in zip(weights, w)]


def main() -> None:
    folder = Path(sys.argv[1])
    for mistake in sys.argv[2:]:
        (folder / f"{mistake}.json").write_text(json.dumps({"layers": solve(folder, mistake)}))


if __name__ == "__main__":
    main()
