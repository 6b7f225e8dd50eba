"""Timing commands in alternation, and printing the results as Markdown."""

import functools
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

ROUNDS = int(os.environ.get("ROUNDS", "5"))
LONG_ROUNDS = min(ROUNDS, 3)
FASHION = Path(os.environ.get("FASHION", "/usr/share/datasets/fashion-mnist"))
FASHION_TRAIN = f"{FASHION}/train-images-idx3-ubyte.gz --labels {FASHION}/train-labels-idx1-ubyte.gz"


class Result(NamedTuple):
    seconds: float
    quality: float = 0  # a loss or an accuracy, to show that both sides did the same job


class Machine(NamedTuple):
    kernel: str
    peak: float  # GFLOP/s


@functools.cache
def machine() -> Machine:
    kernel, peak = run(["peak"])[1].split()
    return Machine(kernel, float(peak))


def run(command: list[str]) -> tuple[float, str]:
    """The whole process's seconds, and its output."""
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return time.perf_counter() - start, done.stdout


def mlpscope(arguments: str) -> tuple[float, Any]:
    seconds, output = run(["mlpscope", *arguments.split(), "--json"])
    return seconds, json.loads(output)


def alternate(*sides: Callable[[], Result], rounds: int = ROUNDS) -> list[Result]:
    """Each side's medians. Taking turns spreads the machine's noise over all of them."""
    turns = [[side() for side in sides] for _ in range(rounds)]
    return [Result(statistics.median(result.seconds for result in results),
                   statistics.median(result.quality for result in results)) for results in zip(*turns)]


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def table(title: str, *headings: str) -> None:
    print(f"\n### {title}\n")
    row(*headings)
    print("|---" * len(headings) + "|")


def ratio(value: float) -> str:
    return f"{value:.1f}x"
