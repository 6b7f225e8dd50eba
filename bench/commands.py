"""Whole commands, from start to exit."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from measure import (FASHION, FASHION_TRAIN, LONG_ROUNDS, Result, alternate, mlpscope, ratio, row, run,
                     table)

CSV_BYTES = 100_000_000
FASHION_EPOCHS = 10


def heading(title: str) -> None:
    table(title, "job", "seconds", "beside", "its seconds", "ratio")


def compare(job: str, ours: Result, peer: str, theirs: Result) -> None:
    if ours.quality:
        job, peer = f"{job} ({ours.quality:.1%} right)", f"{peer} ({theirs.quality:.1%})"
    row(job, f"{ours.seconds:.3f}", peer, f"{theirs.seconds:.3f}", ratio(theirs.seconds / ours.seconds))


def command(arguments: str) -> Callable[[], Result]:
    def side() -> Result:
        start = time.perf_counter()
        subprocess.run(["mlpscope", *arguments.split()], check=True, stdout=subprocess.DEVNULL,
                       stderr=subprocess.DEVNULL)
        return Result(time.perf_counter() - start)
    return side


def peer(*arguments: str) -> Callable[[], Result]:
    def side() -> Result:
        seconds, output = run([sys.executable, str(Path(__file__).with_name("peers.py")), *arguments])
        return Result(seconds, float(output))
    return side


def call(function: Callable[[], object]) -> Callable[[], Result]:
    def side() -> Result:
        start = time.perf_counter()
        function()
        return Result(time.perf_counter() - start)
    return side


def fashion() -> None:
    def train() -> Result:
        seconds, report = mlpscope(
            f"train {FASHION_TRAIN} --test {FASHION}/t10k-images-idx3-ubyte.gz "
            f"--test-labels {FASHION}/t10k-labels-idx1-ubyte.gz --hidden 128 --activation relu --rate 0.02 "
            f"--momentum 0.9 --batch 64 --scale unit --split 95,5,0 --epochs {FASHION_EPOCHS}")
        return Result(seconds, report["test"]["accuracy"])

    heading("Fashion-MNIST from its files, all cores")
    ours, theirs = alternate(train, peer("fashion", str(FASHION), str(FASHION_EPOCHS)), rounds=LONG_ROUNDS)
    compare(f"{FASHION_EPOCHS} epochs", ours, "PyTorch", theirs)


def studies() -> None:
    heading("Sweeps and folds, two cores")
    for name, options in (("sweep", "--vary rate=0.01,0.02,0.05,0.1 --repeats 4 --epochs 100"),
                          ("kfold", "--folds 10 --epochs 150")):
        two, one = alternate(*(command(f"{name} digits --hidden 32 --patience 0 {options} --threads {count}")
                               for count in (2, 1)), rounds=LONG_ROUNDS)
        compare(f"`{name} digits`", two, "one core", one)

    hidden, rates, epochs = "4,8,16", "0.01,0.03,0.1", "200"

    def sweep() -> Result:
        seconds, report = mlpscope(f"sweep iris --vary hidden={hidden} --vary rate={rates} --repeats 3 "
                                   f"--batch 10 --momentum 0.5 --epochs {epochs} --patience 0 --threads 2")
        return Result(seconds, report["runs"][0]["validation"]["accuracy"])

    ours, theirs = alternate(sweep, peer("grid", hidden, rates, epochs), rounds=LONG_ROUNDS)
    compare("`sweep iris`, 27 runs", ours, "GridSearchCV", theirs)


def write_table(name: str, number_format: str, scale: float, rows: int | None = None) -> None:
    """20 numbers and a class to a row; by default, as many rows as fill CSV_BYTES."""
    random = np.random.default_rng(1)
    piece = "".join(",".join(number_format % value for value in values) + f",{int(values[0] > scale / 2)}\n"
                    for values in random.uniform(0, scale, (20_000, 20)))
    with open(name, "w") as file:
        file.write("".join(f"x{column}," for column in range(20)) + "class\n")
        file.writelines([piece] * (rows // 20_000 if rows else round(CSV_BYTES / len(piece))))


def loading() -> None:
    import pandas

    heading("Reading files")
    for kind, number_format, scale in (("whole numbers", "%d", 256), ("decimals", "%.6f", 100)):
        write_table("big.csv", number_format, scale)
        ours, frame, array = alternate(
            command("describe big.csv"), call(lambda: pandas.read_csv("big.csv")),
            call(lambda: np.loadtxt("big.csv", delimiter=",", skiprows=1)), rounds=LONG_ROUNDS)
        compare(f"`describe`, 100 MB of {kind}", ours, "pandas.read_csv", frame)
        compare("the same", ours, "numpy.loadtxt", array)

    write_table("big.csv", "%.3f", 100, 1_000_000)
    mlpscope("train big.csv --rows 10000 --epochs 2 --save model.json")
    predict, load = alternate(command("predict model.json big.csv"), command("describe big.csv"),
                              rounds=LONG_ROUNDS)
    compare("`predict`, a million rows", predict, "`describe`", load)


def saving() -> None:
    def train(options: str) -> Callable[[], Result]:
        return command(f"train digits --hidden 1400,1400 --rows 100 --batch 32 --epochs 1 {options}")

    saved, unsaved = alternate(train("--save big.json"), train(""), rounds=LONG_ROUNDS)
    text = Path("big.json").read_text()
    weights = sum(len(layer["bias"]) * (len(layer["weights"][0]) + 1) for layer in json.loads(text)["layers"])
    Path("row.csv").write_text(",".join("0" * 64) + "\n")
    predict, parse = alternate(command("predict big.json row.csv"), call(lambda: json.loads(text)),
                               rounds=LONG_ROUNDS)
    heading(f"A saved network of {weights:,} weights, at {len(text) / weights:.0f} bytes each")
    compare("`--save`", Result(saved.seconds - unsaved.seconds), "Python's `json.loads`", parse)
    compare("`predict`, one row", predict, "the same", parse)


def tuning() -> None:
    """The work that the program does on its own account: splitting, testing advice and searching."""
    random = np.random.default_rng(2)
    x = random.normal(size=(50_000, 30))
    labels = x[:, 0] * x[:, 1] + np.sin(2 * x[:, 2]) + 0.3 * random.normal(size=len(x)) > 0
    header = ",".join([f"x{column}" for column in range(30)] + ["group", "class"])
    np.savetxt("table.csv", np.column_stack([x, np.arange(len(x)) // 5, labels]), "%.5g", ",", header=header,
               comments="")
    table("Splits, advice and the search, all cores", "command", "seconds")
    for arguments in ("describe table.csv --split-by random", "describe table.csv",
                      "describe table.csv --split-by group", "train circles", "train circles --l2 1",
                      "train table.csv --ignore group", "train table.csv --ignore group --l2 1", "sweep iris",
                      "sweep table.csv --ignore group"):
        row(f"`{arguments}`", f"{alternate(command(arguments), rounds=LONG_ROUNDS)[0].seconds:.3f}")
