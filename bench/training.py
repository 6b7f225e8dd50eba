"""Training speed on one thread: online beside FANN, and in batches beside PyTorch."""

import ctypes
import functools
import json
import time
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from measure import Result, alternate, machine, mlpscope, ratio, row, table

ROWS = 2048
MOMENTUM = 0.5
L2 = 1e-4
SIMILAR_LOSS = 0.1  # the largest relative difference that counts as the same job


class Case(NamedTuple):
    shape: str
    batch: int
    epochs: int
    variant: str = ""  # relu, l2 or adam

    @property
    def sizes(self) -> list[int]:
        return [int(size) for size in self.shape.split("-")]

    @property
    def rate(self) -> float:
        return 0.001 if self.variant == "adam" else 0.02 if self.batch == 1 else 0.05


# mlpscope's time includes an evaluation at each end, and the peers' does not. So each case has enough
# epochs to make those two a few percent of the work.
ONLINE = [
    Case("2-16-1", 1, 300), Case("4-8-3", 1, 300), Case("30-16-1", 1, 150),
    Case("64-32-10", 1, 50), Case("784-128-10", 1, 8),
    Case("13-27-5", 1, 100), Case("64-32-16-10", 1, 30), Case("201-75-7", 1, 20),
]
BATCH = [
    Case("64-32-10", 32, 60), Case("784-128-10", 32, 40), Case("784-128-10", 256, 60),
    Case("64-1024-1024-10", 128, 15), Case("201-75-33-7", 50, 40), Case("784-128-10", 64, 30, variant="relu"),
    Case("784-128-10", 64, 30, variant="l2"), Case("784-128-10", 64, 30, variant="adam"),
]


class Problem(NamedTuple):
    x: Any
    r: Any
    layers: list[Any]  # starting weights; the biases start at zero


def make_problem(case: Case) -> Problem:
    """Noisy linear classes, also written as data.csv and weights.json for mlpscope."""
    random = np.random.default_rng(1)
    inputs, outputs = case.sizes[0], case.sizes[-1]
    x = random.normal(size=(ROWS, inputs)).round(3)
    scores = x @ random.normal(size=(inputs, max(outputs, 2))) / inputs**0.5
    labels = (scores + 0.5 * random.normal(size=scores.shape)).argmax(1)
    np.savetxt("data.csv", np.column_stack([x, labels]), "%g", ",")
    layers = [random.uniform(-1, 1, (b, a)) * (6 / (a + b))**0.5 for a, b in pairwise(case.sizes)]
    hidden = "relu" if case.variant == "relu" else "sigmoid"
    activations = [hidden] * (len(layers) - 1) + ["sigmoid" if case.batch == 1 else "softmax"]
    Path("weights.json").write_text(json.dumps({"layers": [
        {"activation": name, "weights": w.tolist(), "bias": [0] * len(w)}
        for name, w in zip(activations, layers)]}))
    r = labels[:, None] if outputs == 1 else np.eye(outputs)[labels]
    return Problem(x.astype(np.float32), r.astype(np.float32), layers)


def train_mlpscope(case: Case, extra: str = "") -> Result:
    options = {"l2": f"--l2 {L2}", "adam": "--optimizer adam"}.get(case.variant, "")
    report = mlpscope(
        f"train data.csv --no-header --target {case.sizes[0] + 1} --task classification "
        f"--split 100,0,0 --scale none --threads 1 "
        f"--weights weights.json --loss {'squared' if case.batch == 1 else 'cross-entropy'} "
        f"--batch {case.batch} --rate {case.rate} --momentum {MOMENTUM} --decay 0 --l2 0 {options} "
        f"--epochs {case.epochs} --eval-every {case.epochs} --patience 0 {extra}")[1]
    return Result(report["seconds"], report["train"]["loss"])


def train_fann(case: Case, problem: Problem) -> Result:
    """Each epoch is one call into the library, so Python adds nothing measurable."""
    fann = ctypes.CDLL("libfloatfann.so.2")
    fann.fann_create_standard_array.restype = fann.fann_read_train_from_file.restype = ctypes.c_void_p
    fann.fann_test_data.restype = ctypes.c_float
    sizes = case.sizes
    net = ctypes.c_void_p(fann.fann_create_standard_array(len(sizes), (ctypes.c_uint * len(sizes))(*sizes)))
    data = ctypes.c_void_p(fann.fann_read_train_from_file(b"data.fann"))
    incremental, sigmoid, plain_error = 0, 3, 0
    fann.fann_set_training_algorithm(net, incremental)
    fann.fann_set_activation_function_hidden(net, sigmoid)
    fann.fann_set_activation_function_output(net, sigmoid)
    fann.fann_set_train_error_function(net, plain_error)
    fann.fann_set_learning_rate(net, ctypes.c_float(case.rate))
    fann.fann_set_learning_momentum(net, ctypes.c_float(MOMENTUM))

    # The library sets one weight in time proportional to all of them, so they go in through its file.
    fann.fann_save(net, b"start.net")
    fann.fann_destroy(net)
    head, label, _ = Path("start.net").read_text().partition("connections (connected_to_neuron, weight)=")
    firsts = np.cumsum([0] + [size + 1 for size in sizes])
    Path("start.net").write_text(head + label + "".join(
        f"({first + source}, {weight:.9e}) " for first, layer in zip(firsts, problem.layers)
        for unit in layer for source, weight in enumerate([*unit, 0])) + "\n")
    fann.fann_create_from_file.restype = ctypes.c_void_p
    net = ctypes.c_void_p(fann.fann_create_from_file(b"start.net"))

    start = time.perf_counter()
    for _epoch in range(case.epochs):
        fann.fann_train_epoch(net, data)
    seconds = time.perf_counter() - start
    loss = fann.fann_test_data(net, data) * sizes[-1] / 2
    fann.fann_destroy_train(data)
    fann.fann_destroy(net)
    return Result(seconds, loss)


def train_torch(case: Case, problem: Problem) -> Result:
    import torch

    torch.set_num_threads(1)
    modules = []
    for weights in problem.layers:
        linear = torch.nn.Linear(*weights.shape[::-1])
        linear.weight.data = torch.tensor(weights, dtype=torch.float32)
        linear.bias.data.zero_()
        modules += [linear, torch.nn.ReLU() if case.variant == "relu" else torch.nn.Sigmoid()]
    net = torch.nn.Sequential(*modules[:-1])
    optimizer: Any = (
        torch.optim.Adam(net.parameters(), case.rate) if case.variant == "adam" else
        torch.optim.SGD(net.parameters(), case.rate, MOMENTUM, weight_decay=L2 * (case.variant == "l2")))
    x, labels = torch.tensor(problem.x), torch.tensor(problem.r.argmax(1))
    start = time.perf_counter()
    for _ in range(case.epochs):
        for batch in torch.randperm(ROWS).split(case.batch):
            optimizer.zero_grad()
            torch.nn.functional.cross_entropy(net(x[batch]), labels[batch]).backward()
            optimizer.step()
    return Result(time.perf_counter() - start, torch.nn.functional.cross_entropy(net(x), labels).item())


def report(case: Case, ours: Result, theirs: Result) -> None:
    # Each weight is in three multiply-adds, but no δ goes back through the first layer.
    products = [a * b for a, b in pairwise(case.sizes)]
    examples = ROWS * case.epochs
    gflops = (6 * sum(products) - 2 * products[0]) * examples / ours.seconds / 1e9
    similar = abs(ours.quality - theirs.quality) <= SIMILAR_LOSS * theirs.quality
    name = [case.shape, f"batch {case.batch}" if case.batch > 1 else "", case.variant]
    row(", ".join(filter(None, name)), f"{examples / ours.seconds:,.0f}", f"{examples / theirs.seconds:,.0f}",
        ratio(theirs.seconds / ours.seconds), f"{gflops / machine().peak:.0%}",
        f"{ours.quality:.4f}, {theirs.quality:.4f}" + ("" if similar else " (not similar)"))


def heading(title: str, peer: str) -> None:
    table(title, "network", "examples a second", peer, "ratio", "share of peak", "losses")


def online() -> None:
    heading("Online training, one thread", "FANN")
    for case in ONLINE:
        problem = make_problem(case)
        np.savetxt("data.fann", np.column_stack([problem.x, problem.r]), "%g", comments="",
                   header=f"{ROWS} {case.sizes[0]} {case.sizes[-1]}")
        report(case, *alternate(functools.partial(train_mlpscope, case),
                                functools.partial(train_fann, case, problem)))


def batch() -> None:
    heading("Batches, one thread", "PyTorch")
    for case in BATCH:
        problem = make_problem(case)
        report(case, *alternate(functools.partial(train_mlpscope, case),
                                functools.partial(train_torch, case, problem)))


def options() -> None:
    """What each option costs, beside the same run without it."""
    table("Options, one thread", "network", "option", "examples a second", "share of the plain speed")
    common = ["--l2 0.0001", "--dropout 0.2", "--class-weight balanced", "--optimizer adam --rate 0.001",
              "--optimizer rmsprop --rate 0.001"]
    for case, extras in ((Case("50-40-6", 1, 100), ["--batch 2", "--batch 5", *common]),
                         (Case("201-75-33-7", 50, 40), [*common, "--optimizer rprop --batch all"])):
        make_problem(case)
        results = alternate(*(functools.partial(train_mlpscope, case, extra) for extra in ["", *extras]))
        for extra, result in zip(["", *extras], results):
            row(f"{case.shape}, batch {case.batch}", f"`{extra.partition(' --')[0]}`" if extra else "none",
                f"{ROWS * case.epochs / result.seconds:,.0f}", f"{results[0].seconds / result.seconds:.2f}")
