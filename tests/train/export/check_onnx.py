#!/usr/bin/env python3
"""Checks exported ONNX models with ONNX's checker, and compares ONNX Runtime's answers with predict's.

It needs the packages onnx and onnxruntime, so it is not part of `make check`.
Usage: check_onnx.py PROGRAM
"""

import csv
import io
import json
import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy
import onnx
import onnxruntime

DERIVED = "size^2,-cos(size)/2,log(age),sqrt(age)*sin(size)-1/4,2^age"
CASES = [
    "iris",
    "xor --hidden 0 --output step",
    "linnerud --activation relu",
    "cancer --output softmax --activation linear",
    "digits --downsample 3 --activation tanh",
    "digits --downsample 20",
    "mixed.csv --target sold --scale symmetric --hidden 4,3 --activation leaky-relu,step",
    "mixed.csv --target colour --scale none --ignore size",
    f"mixed.csv --target price --log-target --derive {DERIVED}",
]


def write_table(path: Path) -> None:
    """A table with wild cells, a category and missing cells."""
    lines = ["size,colour,age,sold,price"]
    for row in range(300):
        size = 2e6 if row % 100 == 3 else random.uniform(1, 10)
        colour = random.choice(["red", "blue", "green", ""])
        sold = random.choice(["yes", "no"])
        lines.append(f"{size},{colour},{random.uniform(1, 9)},{sold},{random.uniform(1, 90)}")
    path.write_text("\n".join(lines) + "\n")


def random_cell(column: dict[str, Any]) -> tuple[str, float]:
    """A cell as predict reads it, and as the export takes it."""
    if random.random() < 0.1:
        return "?", math.nan
    if "categories" in column:
        index = random.randrange(-1, len(column["categories"]))
        return column["categories"][index] if index >= 0 else "unseen", index
    number = random.randrange(-8, 120) / 8
    return str(number), number


def largest_difference(program: str, case: str, folder: Path) -> float:
    def run(*words: str) -> str:
        return subprocess.check_output([program, *words], cwd=folder, text=True, stderr=subprocess.DEVNULL)

    run("train", *case.split(), "--epochs", "5", "--save", "run.json")
    run("export", "run.json", "net.onnx")
    model = onnx.load(str(folder / "net.onnx"))
    onnx.checker.check_model(model, full_check=True)
    columns = json.loads({entry.key: entry.value for entry in model.metadata_props}["columns"])

    rows = [[random_cell(column) for column in columns] for _ in range(200)]
    with open(folder / "rows.csv", "w", newline="") as file:
        csv.writer(file).writerow(column["name"] for column in columns)
        csv.writer(file).writerows([cell[0] for cell in row] for row in rows)
    header, *answers = csv.reader(io.StringIO(run("predict", "run.json", "rows.csv")))
    right = numpy.array([row[header[0] == "predicted":] for row in answers], dtype=float)
    numbers = numpy.array([[cell[1] for cell in row] for row in rows], dtype=numpy.float32)
    found = onnxruntime.InferenceSession(str(folder / "net.onnx")).run(["output"], {"input": numbers})[0]
    return float(numpy.max(abs(found - right) / numpy.maximum(abs(right), 1)))


def main() -> None:
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder:
        write_table(Path(folder) / "mixed.csv")
        for case in CASES:
            difference = largest_difference(str(Path(sys.argv[1]).resolve()), case, Path(folder))
            print(f"{difference:.1e}  {case}")
            if not difference < 1e-4:
                sys.exit("ONNX Runtime and predict disagree")


if __name__ == "__main__":
    main()
