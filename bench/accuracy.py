#!/usr/bin/env python3
"""Compares the test scores of mlpscope's defaults with those of scikit-learn's default MLP.

Each side makes its own 60/20/20 split for each seed, stratified for classes. The score is accuracy,
or R2 for regression. DATA is a built-in name, or a CSV file with a header whose last column is the
target: classes if it holds text, and otherwise regression.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import warnings
from pathlib import Path
from typing import Any

import numpy
import pandas
from sklearn import datasets
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.preprocessing import StandardScaler

BUILT_IN = {
    "iris": datasets.load_iris,
    "wine": datasets.load_wine,
    "cancer": datasets.load_breast_cancer,
    "digits": datasets.load_digits,
    "diabetes": datasets.load_diabetes,
}


def load(name: str) -> tuple[Any, Any, bool]:
    """The inputs as a table, the targets, and whether they are classes."""
    if name in BUILT_IN:
        inputs, targets = BUILT_IN[name](return_X_y=True, as_frame=True)
        return inputs, targets.to_numpy(), name != "diabetes"
    table = pandas.read_csv(name)
    last = table.iloc[:, -1]
    return table.iloc[:, :-1], last.to_numpy(), not pandas.api.types.is_numeric_dtype(last)


def split(targets: Any, classes: bool, seed: int) -> tuple[Any, Any]:
    """Training and test rows. Dealing them out by class works for classes of any size."""
    random = numpy.random.default_rng(seed)
    order = random.permutation(len(targets))
    if classes:
        order = order[numpy.argsort(targets[order], kind="stable")]
    hand = (numpy.arange(len(order)) + random.integers(5)) % 5
    return order[hand % 2 == 0], order[hand == 1]


def encode(inputs: Any, training: Any) -> Any:
    numbers = inputs.select_dtypes("number")
    numbers = numbers.fillna(numbers.iloc[training].mean()).fillna(0).to_numpy(float)
    parts = [StandardScaler().fit(numbers[training]).transform(numbers)] if numbers.size else []
    for _, column in inputs.select_dtypes(exclude="number").items():
        parts.append(pandas.get_dummies(column.fillna("?")).to_numpy(float))
    return numpy.hstack(parts)


def peer_scores(name: str, seeds: range) -> list[float]:
    inputs, targets, classes = load(name)
    scores = []
    for seed in seeds:
        training, test = split(targets, classes, seed)
        x = encode(inputs, training)
        y = targets if classes else (targets - targets[training].mean()) / targets[training].std()
        model = (MLPClassifier if classes else MLPRegressor)(random_state=seed)
        scores.append(float(model.fit(x[training], y[training]).score(x[test], y[test])))
    return scores


def own_scores(command: list[str], name: str, seeds: range) -> list[float]:
    task = "classification" if load(name)[2] else "regression"
    reading = [] if name in BUILT_IN else [
        "--task", task, "--target", str(len(pandas.read_csv(name, nrows=0).columns))]
    scores = []
    for seed in seeds:
        line = [*command, name, *reading, "--seed", str(seed), "--json"]
        test = json.loads(subprocess.run(line, stdout=subprocess.PIPE, check=True).stdout)["test"]
        scores.append(float(test["accuracy" if task == "classification" else "r2"]))
    return scores


def summary(scores: list[float]) -> str:
    """The mean and its standard error."""
    return f"{statistics.mean(scores):.3f} ± {statistics.stdev(scores) / len(scores) ** 0.5:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="*", metavar="DATA", default=list(BUILT_IN))
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--program", default="mlpscope")
    parser.add_argument("--options", default="", help="given to mlpscope train, to try other settings")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)

    seeds = range(1, arguments.seeds + 1)
    command = [arguments.program, "train", "--split-by", "random", *shlex.split(arguments.options)]
    print("| data | mlpscope | scikit-learn | difference |\n|---|---|---|---|")
    differences = []
    for name in arguments.data:
        own, peer = own_scores(command, name, seeds), peer_scores(name, seeds)
        differences.append(statistics.mean(own) - statistics.mean(peer))
        print(f"| {Path(name).stem} | {summary(own)} | {summary(peer)} | {differences[-1]:+.3f} |",
              flush=True)
    print(f"| mean | | | {statistics.mean(differences):+.3f} |")


if __name__ == "__main__":
    main()
