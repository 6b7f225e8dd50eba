"""Measures the live screen at 120x36, in cells and with both kinds of pictures."""

import functools
import random
import statistics
import time
from collections.abc import Callable

from measure import FASHION_TRAIN, LONG_ROUNDS, Result, alternate, mlpscope, row, table
from terminal import Terminal

GRAPHICS = ["none", "kitty", "sixel"]
VIEWS = "1234567"
LIVE_VIEWS = {"Overview": "1", "Fit": "4", "Network": "7"}
EPOCH = r"Epoch ([\d,]+)"
RATE = r"\n *rate +(\S+) +momentum"
PRESSES = 20
SLOW_LINK = 1e6  # bits a second


def opened(arguments: str, graphics: str, bits_a_second: float = 1e12) -> Terminal:
    terminal = Terminal(arguments, graphics, bits_a_second)
    terminal.wait_until(lambda: terminal.find(EPOCH) and terminal.find(RATE))
    return terminal


def show_running(terminal: Terminal, view: str) -> None:
    terminal.press(view)
    terminal.watch(0.5)
    if terminal.find("(paused)"):
        terminal.press(" ")


def first_frame(graphics: str) -> str:
    def once() -> Result:
        with opened("iris", graphics) as terminal:
            return Result(time.perf_counter() - terminal.started)

    return f"{alternate(once, rounds=11)[0].seconds * 1000:.1f} ms"


def frames(view: str, graphics: str) -> str:
    """How often the typical cell of the pictures is drawn anew."""
    if graphics == "none":
        return ""
    with opened("spiral --hidden 8,8 --activation tanh --pace 100", graphics) as terminal:
        show_running(terminal, view)
        terminal.redrawn.clear()
        terminal.watch(3)
        return f"{statistics.median(terminal.redrawn.values()) / 3:.0f}"


def key_seconds(terminal: Terminal, key: str) -> float:
    """From a key that changes the rate until the screen shows the new one."""
    terminal.watch(random.uniform(0.01, 0.06))  # so that keys do not fall in step with frames
    before, start = terminal.find(RATE), time.perf_counter()
    terminal.press(key)
    terminal.wait_until(lambda: terminal.find(RATE) not in (before, ""))
    return time.perf_counter() - start


def keys(arguments: str, bits_a_second: float, graphics: str) -> str:
    delays = []
    with opened(arguments, graphics, bits_a_second) as terminal:
        for view in VIEWS:
            show_running(terminal, view)
            delays += [key_seconds(terminal, "rR"[press % 2]) for press in range(PRESSES)]
    return f"{statistics.quantiles(delays, n=20)[-1] * 1000:.0f} ms"


def pace(data: str, epochs: int, graphics: str) -> str:
    def next_epoch(terminal: Terminal) -> tuple[float, int]:
        before = terminal.find(EPOCH)
        terminal.wait_until(lambda: terminal.find(EPOCH) not in (before, ""))
        return time.perf_counter(), int(terminal.find(EPOCH).replace(",", ""))

    def on_screen() -> Result:
        with opened(f"{data} --pace max", graphics) as terminal:
            start, first = next_epoch(terminal)
            terminal.watch(2)
            end, last = next_epoch(terminal)
            return Result((end - start) / (last - first))

    def off_screen() -> Result:
        return Result(mlpscope(f"train {data} --epochs {epochs} --patience 0")[1]["seconds"] / epochs)

    on, off = alternate(on_screen, off_screen, rounds=LONG_ROUNDS)
    return f"{off.seconds / on.seconds:.0%}"


def paused(graphics: str) -> str:
    with opened("iris", graphics) as terminal:
        terminal.watch(1)
        terminal.press(" ")
        terminal.watch(1.5)
        cpu, before = terminal.cpu_seconds(), terminal.bytes_read
        terminal.watch(3)
        return f"{terminal.bytes_read - before} bytes, {(terminal.cpu_seconds() - cpu) / 3:.1%}"


def memory(graphics: str) -> str:
    with opened("xor --pace max", graphics) as terminal:
        terminal.wait_until(lambda: int(terminal.find(EPOCH).replace(",", "") or 0) >= 10**7)
        return f"{terminal.peak_megabytes():.0f} MB"


def measure(what: str, how: Callable[[str], str]) -> None:
    row(what, *map(how, GRAPHICS))


def screen() -> None:
    table("The screen, at 120x36", "measure", "cells", "kitty", "sixel")
    measure("start to first frame, `iris`", first_frame)
    for name, view in LIVE_VIEWS.items():
        measure(f"pictures a second in {name}, while `spiral` trains", functools.partial(frames, view))
    measure("key to changed screen while 784-512-10 trains, 95th percentile",
            functools.partial(keys, f"{FASHION_TRAIN} --hidden 512 --pace max", 1e12))
    measure("the same for `moons`, over a link of 1 Mbit/s", functools.partial(keys, "moons", SLOW_LINK))
    for data, epochs in (("iris", 100_000), ("digits", 800), ("digits --hidden 512,512 --batch 256", 60)):
        measure(f"`{data} --pace max`, share of `train`'s speed", functools.partial(pace, data, epochs))
    measure("paused for 3 s: output, and share of a core", paused)
    measure("memory of `xor` after ten million epochs", memory)
