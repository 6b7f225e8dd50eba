"""Measures the mlpscope on PATH beside its peers, and prints Markdown. Arguments name the sections."""

import contextlib
import os
import platform
import re
import sys
import tempfile
from importlib import metadata
from pathlib import Path

import commands
import screen
import training
from measure import machine

SECTIONS = {section.__name__: section for section in (
    training.online, training.batch, training.options, commands.fashion, commands.studies, commands.loading,
    commands.saving, commands.tuning, screen.screen)}


def describe_machine() -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, each with a "
          f"measured peak of {machine().peak:.0f} GFLOP/s.\n"
          f"Kernel: {machine().kernel}.")
    installed = {package.name: package.version for package in metadata.distributions()}
    peers = [name for name in ("torch", "scikit-learn", "numpy", "pandas") if name in installed]
    print("Peers: FANN, " + ", ".join(f"{name} {installed[name]}" for name in peers) + ".")


def main(names: list[str]) -> None:
    for name in names:
        if name not in SECTIONS:
            sys.exit(f"there is no section {name}; choose from {' '.join(SECTIONS)}")
    describe_machine()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in names or SECTIONS:
            SECTIONS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
