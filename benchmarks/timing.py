"""What the benchmarks share: fair timing, and a line that says where they ran."""

import os
import platform
import statistics
import time
from importlib.metadata import version


def median_seconds(contenders, rounds):
    """Time the contenders in turn within each round, so that a busy spell slows them alike."""
    times = {name: [] for name in contenders}
    for _ in range(rounds + 1):
        for name, run in contenders.items():
            started = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - started)
    return {name: statistics.median(taken[1:]) for name, taken in times.items()}


def describe_machine(*packages):
    versions = ", ".join(f"{package} {version(package)}" for package in packages)
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{system}, Python {platform.python_version()}, {versions}\n")
