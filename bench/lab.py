"""Counts the seeds for which each lab exercise in docs/teaching.md makes its point.

Usage: lab.py [SEEDS], with mlpscope on the PATH. It fails if any exercise is under 95%.
"""

import collections
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

PAGE = Path(__file__).parent.parent / "docs" / "teaching.md"
Command = list[str]


def commands() -> dict[int, str]:
    """Each exercise's mlpscope command, without what only prints or draws."""
    text = PAGE.read_text().replace("\\\n", "")
    found = re.findall(r"^\*\*(\d+)\..*?^```sh\n.*?(mlpscope [^|\n]*)", text, re.M | re.S)
    return {int(number): re.sub(r"--blank|--plot \S+", "", line) for number, line in found}


def run(command: Command, *more: str) -> str:
    return subprocess.run([*command, *more], capture_output=True, text=True).stdout


def result(command: Command, *more: str) -> Any:
    return json.loads(run(command, *more, "--json"))


def accuracy(command: Command, *more: str) -> float:
    return float(result(command, *more)["test"]["accuracy"])


def ranking(command: Command) -> list[Any]:
    """The varied setting's values, best first."""
    return [next(iter(row["settings"].values())) for row in result(command)["runs"]]


def largest_move(command: Command) -> str:
    moves = re.findall(r"Δ(w[12][12]) = .*\n.*= (\S+)\n", run(command))
    return str(max(moves, key=lambda move: abs(float(move[1])))[0])


def rate_has_two_bad_ends(command: Command) -> bool:
    order = ranking(command)
    return not {0.003, 3} & set(order[:2])


def three_units_close_the_ring(command: Command) -> bool:
    scores = {row["settings"]["hidden"][0]: row["validation"]["accuracy"] for row in result(command)["runs"]}
    return bool(scores[2] < 0.9 < scores[3])


def some_starts_get_stuck(command: Command) -> bool:
    starts = ([word.replace("$start", str(start)) for word in command] for start in range(10))
    return len({result(start)["train"]["accuracy"] == 1 for start in starts}) == 2


def overfits(command: Command) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log.csv"
        run(command, "--log", str(log))
        losses = [float(line.split(",")[2]) for line in log.read_text().splitlines()[1:]]
    return losses[-1] > 1.3 * min(losses)


def folds_differ(command: Command) -> bool:
    scores = [fold["accuracy"] for fold in result(command)["folds"]]
    return bool(max(scores) - min(scores) > 0.01)


POINTS: dict[int, Callable[[Command], bool]] = {
    2: rate_has_two_bad_ends,
    3: three_units_close_the_ring,
    4: some_starts_get_stuck,
    5: overfits,
    6: lambda command: accuracy(command) + 0.1 < accuracy(command, "--hidden", "16") < 1,
    7: lambda command: accuracy(command) < 0.75 and accuracy(command, "--derive", "x1*x2") > 0.9,
    8: lambda command: bool(ranking(command)[0] == "he"),
    9: lambda command: bool(ranking(command)[-1] == "sgd"),
    10: folds_differ,
    11: lambda command: accuracy(command) > accuracy(command, "--split-by", "patient") + 0.1,
}


def main() -> int:
    seeds = range(1, 1 + (int(sys.argv[1]) if len(sys.argv) > 1 else 200))
    failed = False
    for number, line in commands().items():
        each = [shlex.split(line.replace("$seed", str(seed))) for seed in seeds]
        if number == 1:
            answers = collections.Counter(map(largest_move, each))
            print(f"exercise 1: the answers are {dict(answers)}", flush=True)
            failed |= max(answers.values()) > len(seeds) / 2
            continue
        made = sum(map(POINTS[number], each))
        print(f"exercise {number}: {made} of {len(seeds)}", flush=True)
        failed |= made < 0.95 * len(seeds)
    return failed


if __name__ == "__main__":
    sys.exit(main())
